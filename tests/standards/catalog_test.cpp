#include "standards/catalog.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "standards/built_in.hpp"
#include "support/files.hpp"

namespace waybill::standards {
namespace {

using Files = std::map<std::string, std::string, std::less<>>;

Catalog catalog_of(Files files) {
  return Catalog{[files = std::move(files)](std::string_view path) -> std::optional<std::string> {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional{found->second};
  }};
}

constexpr const char* elements =
    "element 1 AN 1..5 name\nelement 2 N2 ..9 amount\ncomposite C1 pair\n  1! 2\n";
constexpr const char* segments = "segment AA first\n  1! C1 2x2!/net-price\nsegment BB second\n  1\n";

TEST(Catalog, EveryBuiltInDefinitionCompiles) {
  int count = 0;
  for (const EmbeddedFile& file : built_in_files()) {
    const std::string_view path = file.path;
    if (!path.ends_with(".def") || path.ends_with("/elements.def") || path.ends_with("/segments.def"))
      continue;
    const auto type = built_in_catalog().find(path.substr(0, path.size() - 4));
    ASSERT_TRUE(type) << type.error().message;
    EXPECT_NE(*type, nullptr) << path;
    ++count;
  }
  EXPECT_GT(count, 40);
}

TEST(Catalog, NameThatIsNoTypeIsNotFound) {
  for (const char* name : {"x12/004010/123", "x12/004010/elements", "x12/004010", "", "../x12/004010/850"}) {
    EXPECT_EQ(*built_in_catalog().find(name), nullptr) << name;
  }
}

TEST(Catalog, ThreadsShareOneCompiledType) {
  const Catalog catalog{
      [](std::string_view path) { return std::optional<std::string>{built_in_file(path)}; }};
  std::array<const Type*, 4> found{};
  {
    std::vector<std::jthread> threads;
    threads.reserve(found.size());
    for (const Type*& type : found) threads.emplace_back([&] { type = *catalog.find("x12/004010/850"); });
  }
  EXPECT_THAT(found, ::testing::Each(::testing::AllOf(::testing::NotNull(), found.front())));
}

TEST(Catalog, NamesComeFromPositionsAndLaterNamesakesAreNumbered) {
  const Catalog catalog =
      catalog_of({{"r/elements.def", elements},
                  {"r/segments.def", segments},
                  {"r/T.def",
                   "\xEF\xBB\xBFtype T note # saved on Windows\r\nstructure\r\n\tAA! BB\r\n"
                   "\tloop BB*\r\n\t\tAA\r\n\tAA\r\n\tloop BB\r\n\r\n"}});
  const Type& type = **catalog.find("r/T");
  std::vector<std::string_view> names;
  for (const Place& place : type.places()) names.push_back(place.key.name());
  EXPECT_THAT(names, ::testing::ElementsAre("", "AA", "BB", "BB_loop", "AA", "AA_2", "BB_loop_2"));
  EXPECT_EQ(type.subject(), "note");

  const Segment& first = *type.segment(to_tag("AA"));
  EXPECT_EQ(first.elements[1].components.elements[1].key.name(), "AA02_2");
  EXPECT_EQ(first.elements[3].label, "net price");
  EXPECT_EQ(first.required, 0b1010U);
}

TEST(Catalog, ReleaseReplacesWhatItsBaseDeclares) {
  const Catalog catalog = catalog_of({{"r/elements.def", elements},
                                      {"r/segments.def", segments},
                                      {"r/T.def", "type T note\nstructure\n  BB\n"},
                                      {"s/elements.def", "base r\nelement 1 AN 1..50 name\n"},
                                      {"s/segments.def", "base r\n"},
                                      {"s/T.def", "base r\n"}});
  EXPECT_EQ((*catalog.find("r/T"))->segment(to_tag("BB"))->elements[0].length_max, 5U);
  EXPECT_EQ((*catalog.find("s/T"))->segment(to_tag("BB"))->elements[0].length_max, 50U);
}

TEST(Catalog, FolderGoesBeforeTheBuiltInFiles) {
  const testing::TemporaryFolder folder;
  std::filesystem::create_directories(folder.path() / "x12/004010");
  folder.file("x12/004010/850.def", "type 850 own order\nstructure\n  BEG!\n");
  folder.file("x12/004010/123.def", "type 123 note\nstructure\n  MSG!\n");
  const auto catalog = Catalog::over(folder.path());
  EXPECT_EQ((*catalog->find("x12/004010/850"))->subject(), "own order");
  EXPECT_EQ((*catalog->find("x12/004010/810"))->id(), "810");
  EXPECT_EQ(catalog->names()->size(), built_in_catalog().names()->size() + 1);
  EXPECT_THAT(*catalog->names(), ::testing::Contains("x12/004010/123"));
}

TEST(Catalog, GuideAsPeopleSaveItIsEnforcedOrRefused) {
  const auto is_enforced = [](const std::string& guide) {
    const auto type = *built_in_catalog().with_guide("x12/004010/850", guide, "a.guide");
    return std::ranges::any_of(
        type->places(), [](const Place& place) { return place.key.name() == "CUR" && place.required; });
  };
  EXPECT_FALSE(is_enforced("guide 850 A\nstructure\n  BEG\n"));
  EXPECT_TRUE(is_enforced("guide 850 A\rstructure\r  CUR!\r"));
  EXPECT_TRUE(is_enforced("guide 850 A\r\nstructure\r\n\u00A0\u00A0CUR!\u00A0\r\n"));
  const auto in_utf16 = built_in_catalog().with_guide("x12/004010/850", std::string{"g\0u\0", 4}, "a.guide");
  EXPECT_NE(in_utf16.error().message.find("UTF-8"), std::string::npos);
}

TEST(Catalog, MistakeNamesFileAndLine) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"  CC\n", "r/T.def:3: there is no segment CC"},
      {"  AA*0\n", "r/T.def:3: \"AA*0\" is not of the form"},
      {"  AA\n    BB\n", "r/T.def:4: this line is not indented like"},
      {"  loop AA BB\n", "r/T.def:3: a loop's line"},
      {"  CC\nsegment CC\n  9\n", "r/T.def:5: there is no element or composite 9"},
      {"  CC\nsegment CC\n  1 1\n  rules P0103\n", "r/T.def:6: \"P0103\" is not a rule"},
      {"  CC\nsegment CC\n  1x64\n", "r/T.def:5: there are more than 63"},
      {"  BB\nelement 1 XY 1\n", "r/T.def:4: \"XY\" is not a type"},
      {"  BB\nelement 1 AN 5..1\n", "r/T.def:4: \"5..1\" is not a length"},
      {"  BB\nelement 1 AN 1\n  code A\n", "r/T.def:5: \"code\" is not codes"},
      {"  AA\ncomposite C1\n  C1\n", "r/T.def:5: C1 is a component"},
      {"  BB\nsegment BB\nsegment BB\n", "r/T.def:5: segment BB is already declared on line 4"},
      {"  BB\ntype T note\n  key note BB02\n", "r/T.def:5: this type has no element BB02"},
      {"  BB\nsegmnt BB\n", "r/T.def:4: \"segmnt\" is not"},
      {"  BB\nbase q\n", "r/T.def:4: there is no q/T.def"},
      {"  BB\nbase r\n", "r/T.def:4: the bases lead in a circle"},
  };
  for (const auto& [text, message] : mistakes) {
    const Catalog catalog = catalog_of({{"r/elements.def", elements},
                                        {"r/segments.def", segments},
                                        {"r/T.def", "type T note\nstructure\n" + text}});
    const auto type = catalog.find("r/T");
    ASSERT_FALSE(type) << text;
    EXPECT_THAT(type.error().message, ::testing::StartsWith(message));
  }
}

}  // namespace
}  // namespace waybill::standards
