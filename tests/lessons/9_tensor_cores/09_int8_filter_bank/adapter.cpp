#include "bank.hpp"
#include "worker/pitched.hpp"

using namespace clinic::worker;

CLINIC_ENTRY(apply_bank) {
    Bank bank{};
    std::memcpy(bank.weights, request.buffer("weights").data<std::int8_t>(), sizeof bank.weights);
    std::memcpy(bank.scales, request.buffer("scales").data<float>(), sizeof bank.scales);
    const DeviceArray on_device(Buffer(Element::u8, {sizeof bank}, &bank));

    const Buffer& image = request.buffer("image");
    const PitchedArray source(image, Placement::of(request, "source"));
    const PitchedArray target(Buffer(Element::f32, {image.width(), mask_count * image.height()}),
                              Placement::of(request, "target"));
    apply_bank(
        {source.view<const std::uint8_t>(), request.real("scale"), request.integer("zero_point")},
        on_device.data<Bank>(), target.view<float>());
    reply.set("image", target.download(reply));
}
