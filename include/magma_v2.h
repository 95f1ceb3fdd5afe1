/* The whole interface of Tephra, which follows MAGMA's and is independent of ICL. */
#ifndef MAGMA_V2_H
#define MAGMA_V2_H

#include "magma_auxiliary.h"
#include "magma_batched.h"
#include "magma_c.h"
#include "magma_d.h"
#include "magma_s.h"
#include "magma_threadsetting.h"
#include "magma_types.h"
#include "magma_z.h"
#include "magmablas.h"

#endif
