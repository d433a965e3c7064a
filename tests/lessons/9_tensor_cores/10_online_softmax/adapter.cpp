#include "worker/adapter.hpp"

using namespace clinic::worker;

void softmax(const float* scores, int rows, int length, float* weights);

CLINIC_ENTRY(softmax) {
    const DeviceArray scores(request.buffer("scores"));
    const DeviceArray weights = DeviceArray::like(scores);
    softmax(scores.data<float>(), scores.height(), scores.width(), weights.data<float>());
    reply.set("weights", weights.download());
}
