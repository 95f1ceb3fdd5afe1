/* Routines that move, fill, scale and measure device arrays. */
#ifndef MAGMABLAS_H
#define MAGMABLAS_H

#include "magma_auxiliary.h"
#include "magma_copy.h"
#include "magmablas_c.h"
#include "magmablas_d.h"
#include "magmablas_s.h"
#include "magmablas_z.h"

#endif
