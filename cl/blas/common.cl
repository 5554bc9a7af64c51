// The start of every BLAS kernel. The host has blas/values.cl and blas/structure.cl come before the hooks.

#include "prelude.cl"

#include "generated/hooks"
