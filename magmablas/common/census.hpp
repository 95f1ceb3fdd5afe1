// Counts the matrices of a variable-size batch in classes of similar shape, and sorts them so.
#pragma once

#include "magmablas/common/extent.hpp"

namespace tephra {

/// Each size goes in steps of 16 up to 128, then by powers of two, and the last class has no end.
inline constexpr int size_classes = 16;
inline constexpr int shape_classes = size_classes * size_classes;

struct Census {
  struct Class {
    int count;
    int rows;  ///< The most that a member has.
    int cols;
  };

  Class classes[shape_classes];  ///< The tallest first, and of those the widest.
};

/// Fills in the census of a faultless batch. It is in device memory, and starts as zeros.
TEPHRA_EXPORT void take_census(Queue& queue, Shapes shapes, Census* census);

struct Sorting {
  /// An array with an entry of 4 or 8 `bytes` for each matrix, and the room for its sorted copy.
  struct Array {
    const void* from;  ///< Null if there is nothing to copy.
    void* to;
    int bytes;
  };
  static constexpr int most_arrays = 6;

  int starts[shape_classes];  ///< Where each class goes.
  Array arrays[most_arrays];
  int* origins;  ///< Gets the place that each matrix came from.
};

/// Sorts by class, and in no order within one. This uses up the counts of the census.
TEPHRA_EXPORT void sort_by_class(Queue& queue, Shapes shapes, Census* census,
                                 const Sorting& sorting);

/// info[origins[i]] = sorted[i].
TEPHRA_EXPORT void unsort(Queue& queue, const Info* sorted, const int* origins, Info* info,
                          Index count);

}  // namespace tephra
