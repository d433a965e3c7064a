#include "product.hpp"
#include "worker/products.hpp"

CLINIC_ENTRY(multiply) { clinic::worker::run_product(request, reply, multiply); }
