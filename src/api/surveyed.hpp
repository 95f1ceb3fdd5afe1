// The sizes of a variable-size batch, for the entry points that check them.
#pragma once

#include <array>
#include <string_view>

#include "src/api/on_queue.hpp"
#include "src/common/survey.hpp"

namespace tephra::api {

class Surveyed : public Survey {
 public:
  /// Waits for the queue, and requires that no size is negative.
  Surveyed(Queue& queue, Index count, CallerArray rows, CallerArray cols, CallerArray ld)
      : Survey(queue, reachable(queue, count, rows, cols, ld)),
        ld_name_(ld.parameter),
        has_ld_(ld.address != nullptr || count <= 0) {
    require(!extent().negative_rows, rows.parameter);
    require(!extent().negative_cols, cols.parameter);
    if (extent().too_large) {
      throw Error(ErrorCode::internal_limit, "a size does not fit in 32 bits");
    }
  }

  /// Apart from the rest, so that faults are reported in the order of the parameters. A matrix with
  /// no rows may have a leading dimension of zero, as sparse solvers give it.
  void require_ld() const { require(has_ld_ && !extent().short_ld, ld_name_); }

 private:
  static Shapes reachable(Queue& queue, Index count, CallerArray rows, CallerArray cols,
                          CallerArray ld) {
    if (count <= 0) {
      return {};
    }
    require(rows.address != nullptr, rows.parameter);
    require(cols.address != nullptr, cols.parameter);
    must_wait_for(queue, std::array{rows, cols, ld});
    return {static_cast<const Info*>(rows.address), static_cast<const Info*>(cols.address),
            static_cast<const Info*>(ld.address), count};
  }

  std::string_view ld_name_;
  bool has_ld_;
};

}  // namespace tephra::api
