// What the host learns of a variable-size batch, and how it then divides the batch by shape.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "control/core/scalar.hpp"
#include "control/core/view.hpp"
#include "control/runtime/workspace.hpp"
#include "magmablas/common/census.hpp"

namespace tephra {

class Survey {
 public:
  /// Matrices of similar shape: `count` of them from place `first` on, none larger than `rows` by
  /// `cols`.
  struct Group {
    Index first;
    Index count;
    Index rows;
    Index cols;
  };

  /// A group at work. Groups in the same `turn`, which is under Streams::most, run one after
  /// another.
  template <Scalar T, class Vector>
  struct Part {
    Queue& queue;
    int turn;
    Batch<T> A;
    Info* info;
    Vector* const* vectors;
    const Real<T>* values;
  };

  /// Waits for the queue, and throws if that is being captured.
  Survey(Queue& queue, Shapes shapes);

  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] Index most_rows() const { return extent_.rows; }
  [[nodiscard]] Index most_cols() const { return extent_.cols; }

  /// Of a faultless batch. The first call of this or of for_each_group waits for the queue again.
  [[nodiscard]] std::vector<Group> groups();

  template <Scalar T>
  [[nodiscard]] Batch<T> whole(T* const* matrices) const {
    return Batch<T>::variable(matrices, shapes_.rows, shapes_.cols, shapes_.ld, most_rows(),
                              most_cols(), shapes_.count);
  }

  /// Gives each group of a faultless batch to `work(Part)`, so that a small matrix does not pay for
  /// the largest. Each matrix has a pointer in `matrices`, and may have one in `vectors` and a
  /// number in `values`. This allocates before any work starts, and can be called once.
  template <Scalar T, class Vector, class Work>
  void for_each_group(T* const* matrices, Info* info, Vector* const* vectors, const Real<T>* values,
                      Work work) {
    const auto typed = [&](Queue& queue, int turn, const Group& group, const Arrays& arrays,
                           Info* own_info) {
      const auto [rows, cols, ld, A, own_vectors, own_values] = arrays;
      work(Part<T, Vector>{
          queue, turn,
          Batch<T>::variable(static_cast<T* const*>(A), static_cast<const Info*>(rows),
                             static_cast<const Info*>(cols), static_cast<const Info*>(ld),
                             group.rows, group.cols, group.count),
          own_info, static_cast<Vector* const*>(own_vectors),
          static_cast<const Real<T>*>(own_values)});
    };
    run({shapes_.rows, shapes_.cols, shapes_.ld, static_cast<const void*>(matrices),
         static_cast<const void*>(vectors), values},
        {sizeof(Info), sizeof(Info), sizeof(Info), sizeof(T*), sizeof(Vector*), sizeof(Real<T>)},
        info, typed);
  }

 private:
  using Arrays = std::array<const void*, Sorting::most_arrays>;
  using Widths = std::array<int, Sorting::most_arrays>;
  using Untyped = std::function<void(Queue&, int, const Group&, const Arrays&, Info*)>;

  void count_classes();
  [[nodiscard]] Shapes round(std::size_t r) const;
  void run(const Arrays& arrays, const Widths& bytes, Info* info, const Untyped& work);
  void run_groups(const std::vector<Group>& groups, const Sorting& sorting, Info* info,
                  const Untyped& work);

  Queue& queue_;
  Shapes shapes_;
  Extent extent_{};
  std::vector<Census> rounds_;
  std::optional<Scratch> on_device_;
  Census* censuses_ = nullptr;  ///< The rounds, on the device.
};

}  // namespace tephra
