#include "product.hpp"

#include "product_trial.hpp"

CLINIC_ENTRY(bench) { clinic::bench::time_product(request, reply, multiply); }
