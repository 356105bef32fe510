#include "src/cpu/CpuTraits.h"

#include "tests/unit/Support.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace unit { namespace {
namespace fs = std::filesystem;

TEST_CASE("cache sizes are those of the smallest kind of core, and keep their defaults where Linux gives none" *
          doctest::test_suite("unit/traits"))
{
    std::string folder = fs::temp_directory_path() / "sheaf-caches-XXXXXX";
    REQUIRE(mkdtemp(folder.data()) != nullptr);
    const auto describe = [&](const char *cache, const char *type, int level, const char *size)
    {
        fs::create_directories(folder + cache);
        std::ofstream(folder + cache + "/type") << type << '\n';
        std::ofstream(folder + cache + "/level") << level << '\n';
        std::ofstream(folder + cache + "/size") << size << '\n';
    };
    describe("/cpu0/cache/index0", "Data", 1, "64K");
    describe("/cpu0/cache/index1", "Instruction", 1, "16K");
    describe("/cpu0/cache/index2", "Unified", 2, "128K");
    describe("/cpu7/cache/index0", "Data", 1, "48K");
    describe("/cpu7/cache/index2", "Unified", 2, "512K");

    const cpu::CpuTraits traits = cpu::with_caches_of({}, folder.c_str(), 8);
    fs::remove_all(folder);
    CHECK(Sizes{traits.l1, traits.l2, traits.last_level} == Sizes{48 << 10, 128 << 10, cpu::CpuTraits().last_level});
}
}} // namespace unit
