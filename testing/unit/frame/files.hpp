// Scratch files, and damage to do to them.
#pragma once

#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "control/io/file.hpp"
#include "testing/frame/random.hpp"

namespace tephra::testing {

/// A file that lasts as long as the object.
class ScratchFile {
 public:
  ScratchFile(std::string_view name, std::string_view content)
      : path_(::testing::TempDir() + std::to_string(getpid()) + '-' + std::string(name)) {
    io::OutputFile file(path_);
    file.write(content.data(), std::ssize(content));
    file.close();
  }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { static_cast<void>(std::remove(path_.c_str())); }

  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] std::string content() const {
    io::InputFile file(path_);
    std::string bytes(file.remaining(), '\0');
    file.read(bytes.data(), file.remaining());
    return bytes;
  }

 private:
  std::string path_;
};

/// Whether `action` throws an Error whose message contains `expected`.
template <class Error = io::FileError, class Action>
::testing::AssertionResult refuses(Action action, const std::string& expected) {
  std::string message = "nothing was thrown";
  try {
    action();
  } catch (const Error& error) {
    message = error.what();
    if (message.find(expected) != std::string::npos) {
      return ::testing::AssertionSuccess();
    }
  }
  return ::testing::AssertionFailure() << "expected '" << expected << "', but: " << message;
}

/// Makes one to three edits, most with bytes that mean something to a parser.
inline std::string mutate(std::string bytes, Random& random) {
  constexpr std::string_view telling = "0123456789 \n\r\t%+-.,eD()'";
  for (Index edits = 1 + random.below(3); edits > 0 && !bytes.empty(); --edits) {
    const Index at = random.below(std::ssize(bytes));
    const char byte = random.below(4) == 0 ? static_cast<char>(random.bits())
                                           : telling[random.below(telling.size())];
    const Index choice = random.below(8);
    if (choice < 4) {
      bytes[at] = byte;
    }
    if (choice == 4) {
      bytes.insert(at, 1, byte);
    }
    if (choice == 5) {
      bytes.insert(at, random.below(24), '9');
    }
    if (choice == 6) {
      bytes.erase(at, 1 + random.below(4));
    }
    if (choice == 7) {
      bytes.resize(at);
    }
  }
  return bytes;
}

}  // namespace tephra::testing
