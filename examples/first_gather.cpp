// Spells a word by gathering its letters from the alphabet.
#include "arm_compute/runtime/NEON/NEFunctions.h"
#include "arm_compute/runtime/Tensor.h"

#include <iostream>
#include <string>

using namespace arm_compute;

int main()
{
    std::string alphabet = "abcdefghijklmnopqrstuvwxyz", word = ".....";
    int32_t     picks[] = {18, 7, 4, 0, 5};
    Tensor      src, indices, dst;
    src.allocator()->init(TensorInfo(TensorShape(26), 1, DataType::U8));
    indices.allocator()->init(TensorInfo(TensorShape(5), 1, DataType::S32));

    NEGather gather;
    gather.configure(&src, &indices, &dst, GatherInfo(/*axis=*/0)); // Checks the call, and describes dst.
    src.allocator()->import_memory(alphabet.data()).throw_if_error();
    indices.allocator()->import_memory(picks).throw_if_error();
    dst.allocator()->import_memory(word.data()).throw_if_error();
    gather.run();

    std::cout << word << '\n'; // sheaf
    return word == "sheaf" ? 0 : 1;
}
