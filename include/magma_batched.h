/* Routines on many matrices at once. */
#ifndef MAGMA_BATCHED_H
#define MAGMA_BATCHED_H

#include "magma_cbatched.h"
#include "magma_cvbatched.h"
#include "magma_dbatched.h"
#include "magma_dvbatched.h"
#include "magma_sbatched.h"
#include "magma_svbatched.h"
#include "magma_zbatched.h"
#include "magma_zvbatched.h"

#endif
