/* Routines that move and fill device arrays. */
#ifndef MAGMABLAS_H
#define MAGMABLAS_H

#include "magma_auxiliary.h"
#include "magma_copy.h"

#endif
