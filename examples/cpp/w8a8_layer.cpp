// A W8A8 linear layer: quantizes each token to int8, multiplies by int8 weights, and compares the
// result with the same layer in floating point. CMakeLists.txt says how to build it.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <memory>
#include <random>
#include <stdexcept>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_dynamic_quant.h"
#include "aclnnop/aclnn_quant_matmul_v5.h"

namespace {

const int64_t TOKENS = 16, INPUTS = 256, OUTPUTS = 64;

void check(int status) {
    if (status != ACL_SUCCESS)
        throw std::runtime_error(aclGetRecentErrMsg());
}

using Memory = std::unique_ptr<void, aclError (*)(void *)>;

Memory allocate(size_t size) {
    void *data = nullptr;
    if (size)
        check(aclrtMalloc(&data, size, ACL_MEM_MALLOC_HUGE_FIRST));
    return Memory(data, aclrtFree);
}

struct Tensor {
    size_t size;
    Memory memory;
    std::unique_ptr<aclTensor, aclnnStatus (*)(const aclTensor *)> descriptor;

    Tensor(const std::vector<int64_t> &shape, aclDataType dtype, const void *values = nullptr)
        : size(aclDataTypeSize(dtype)), memory(nullptr, aclrtFree),
          descriptor(nullptr, aclDestroyTensor) {
        for (int64_t length : shape)
            size *= length;
        memory = allocate(size);
        descriptor.reset(aclCreateTensor(shape.data(), shape.size(), dtype, nullptr, 0,
                                         ACL_FORMAT_ND, shape.data(), shape.size(), memory.get()));
        if (values)
            check(aclrtMemcpy(memory.get(), size, values, size, ACL_MEMCPY_HOST_TO_DEVICE));
    }

    operator aclTensor *() const {
        return descriptor.get();
    }
};

struct Layer {
    std::vector<int8_t> weights;
    std::vector<float> scales;
};

std::vector<aclFloat16> run_quantized(const Layer &layer, const std::vector<aclFloat16> &input) {
    Tensor x({TOKENS, INPUTS}, ACL_FLOAT16, input.data());
    Tensor weights({INPUTS, OUTPUTS}, ACL_INT8, layer.weights.data());
    Tensor weight_scales({OUTPUTS}, ACL_FLOAT, layer.scales.data());
    Tensor codes({TOKENS, INPUTS}, ACL_INT8), token_scales({TOKENS}, ACL_FLOAT);
    Tensor y({TOKENS, OUTPUTS}, ACL_FLOAT16);

    uint64_t quant_size, matmul_size;
    aclOpExecutor *quant, *matmul;
    check(aclnnDynamicQuantGetWorkspaceSize(x, nullptr, codes, token_scales, &quant_size, &quant));
    check(aclnnQuantMatmulV5GetWorkspaceSize(codes, weights, token_scales, weight_scales, nullptr,
                                             nullptr, nullptr, nullptr, nullptr, false, false, 0, y,
                                             &matmul_size, &matmul));

    // Work on one stream runs in order, so one workspace serves both. Null is the default stream.
    Memory workspace = allocate(std::max(quant_size, matmul_size));
    check(aclnnDynamicQuant(workspace.get(), quant_size, quant, nullptr));
    check(aclnnQuantMatmulV5(workspace.get(), matmul_size, matmul, nullptr));
    check(aclrtSynchronizeStream(nullptr));

    std::vector<aclFloat16> output(TOKENS * OUTPUTS);
    check(aclrtMemcpy(output.data(), y.size, y.memory.get(), y.size, ACL_MEMCPY_DEVICE_TO_HOST));
    return output;
}

double relative_error(const Layer &layer, const std::vector<aclFloat16> &input,
                      const std::vector<aclFloat16> &output) {
    double error = 0, signal = 0;
    for (int64_t token = 0; token < TOKENS; token++)
        for (int64_t n = 0; n < OUTPUTS; n++) {
            double exact = 0;
            for (int64_t k = 0; k < INPUTS; k++)
                exact +=
                    aclFloat16ToFloat(input[token * INPUTS + k]) * layer.weights[k * OUTPUTS + n];
            exact *= layer.scales[n];
            error += std::pow(aclFloat16ToFloat(output[token * OUTPUTS + n]) - exact, 2);
            signal += exact * exact;
        }
    return std::sqrt(error / signal);
}

} // namespace

int main() try {
    std::mt19937 random(0);
    std::uniform_real_distribution<float> uniform(-1, 1);
    Layer layer{std::vector<int8_t>(INPUTS * OUTPUTS), std::vector<float>(OUTPUTS)};
    std::vector<aclFloat16> input(TOKENS * INPUTS);
    for (int8_t &weight : layer.weights)
        weight = static_cast<int8_t>(127 * uniform(random));
    for (float &scale : layer.scales)
        scale = (2 + uniform(random)) / 1000;
    for (size_t i = 0; i < input.size(); i++)
        input[i] = aclFloatToFloat16(uniform(random) * (1 + i / INPUTS));

    check(aclInit(nullptr));
    check(aclrtSetDevice(0));
    double error = relative_error(layer, input, run_quantized(layer, input));
    check(aclrtResetDevice(0));
    check(aclFinalize());

    std::cout << "On " << aclrtGetSocName() << " the error is " << 100 * error
              << "%: " << (error < 0.01 ? "within 1%" : "too large") << "\n";
    return error < 0.01 ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what();
    return 1;
}
