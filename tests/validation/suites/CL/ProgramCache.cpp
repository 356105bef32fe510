// Programs that are saved in a folder, and restored from it.
#include "tests/validation/suites/CL/Support.h"

#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace validation { namespace {

namespace fs = std::filesystem;

/// While it lives, the cache is a folder that does not exist yet.
struct NewCache
{
    NewCache() { CLKernelLibrary::get().set_cache_folder(folder); }
    NewCache(const NewCache &)            = delete;
    NewCache &operator=(const NewCache &) = delete;
    ~NewCache()
    {
        CLKernelLibrary::get().set_cache_folder("");
        std::error_code ignored;
        fs::remove_all(parent, ignored);
    }

    std::vector<fs::path> files() const { return {fs::directory_iterator(folder), fs::directory_iterator()}; }

    fs::path parent = fs::temp_directory_path() / ("sheaf-cache-" + std::to_string(getpid()));
    fs::path folder = parent / "with a space";
};

/// Runs a gather in a new context, and returns how many programs that has compiled.
size_t compiled_for_a_gather()
{
    const OwnContext context;
    SmallGather      gather({2, 0});
    gather.function.run();
    CHECK(gather.dst.read() == Ints{30, 10});
    CLScheduler::get().sync();
    return programs_built();
}

BACKEND_TEST(on_opencl, "cache", "a saved program is restored, and a damaged or foreign one is compiled again")
{
    const NewCache cache;
    CHECK(compiled_for_a_gather() == 1);
    CHECK(compiled_for_a_gather() == 0);
    REQUIRE(cache.files().size() == 1);

    const fs::path file = cache.files()[0];
    for (const size_t size : {static_cast<size_t>(fs::file_size(file)) - 1, size_t{0}})
    {
        fs::resize_file(file, size);
        CHECK(compiled_for_a_gather() == 1);
    }
    CHECK(compiled_for_a_gather() == 0);
    std::fstream(file).seekp(20).write("damage", 6);
    CHECK(compiled_for_a_gather() == 1);

    Spy spy;
    spy.device_texts[CL_DRIVER_VERSION] = "another";
    CHECK(compiled_for_a_gather() == 1);
    CHECK(cache.files().size() == 2);
    backend.finish();
}

BACKEND_TEST(on_opencl, "cache", "a folder that cannot be made costs only the compilation")
{
    const NewCache cache;
    std::ofstream(cache.parent) << "a file in the way";
    CHECK(compiled_for_a_gather() == 1);
    CHECK(compiled_for_a_gather() == 1);
    backend.finish();
}

}} // namespace validation
