/* The older name of magma_v2.h. */
#ifndef MAGMA_H
#define MAGMA_H

#include "magma_v2.h"

#endif
