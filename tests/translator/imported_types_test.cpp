// Documents read with imported definitions.
#include "edi_support.hpp"
#include "standards/catalog.hpp"
#include "standards/import/import.hpp"
#include "support/expect.hpp"

namespace waybill::translator {
namespace {

namespace import = standards::import;
using ::testing::HasSubstr;
using testing::must;

TEST(ImportedTypes, AreCheckedAndGiveTreesAndKeys) {
  const testing::TemporaryFolder folder;
  const std::string source = folder.file("sef",
                                         ".INI\nP,,004010\n.SETS\n777=[ST,M][BPK,M]{:9[PK]}[SE,M]\n"
                                         ".SEGS\nBPK=[127,M]\nPK=[81,M]\n.ELMS\n81=N2,1,6\n127=AN,1,30\n");
  must(import::install(must(import::convert({source})), folder.path(), import::Existing::keep));
  const auto catalog = standards::Catalog::over(folder.path());
  const EdiOutcome outcome = read_edi(x12_with("BPK*P-1~PK*1250~", "777"), {.catalog = catalog.get()});
  EXPECT_EQ(outcome.trees.at(0), R"({"BPK":{"BPK01":"P-1"},"PK_loop":[{"PK":{"PK01":12.5}}]})");
  EXPECT_EQ(outcome.keys.at(0), "document=P-1");
  EXPECT_EQ(read_edi(x12_with("BPK*P-1~PK*heavy~", "777"), {.catalog = catalog.get()}).rules(),
            "element-type");
}

TEST(ImportedTypes, ReadPublicFilesAndLeaveTheBuiltInTypesAlone) {
  const auto data = testing::shared_path("data");
  if (!data) GTEST_SKIP() << "no reference data";
  const testing::TemporaryFolder folder;
  const auto conversion =
      must(import::convert({*data / "reference/untdid/d96a", *data / "reference/pyx12-maps"}));
  must(import::install(conversion, folder.path(), import::Existing::keep));
  const auto catalog = standards::Catalog::over(folder.path());

  for (const auto& [file, loop] : {std::pair{"bots/146.edi", "\"LIN_loop\""},
                                   {"bots/147.edi", "\"LIN_loop\""},
                                   {"bots/slsrpt01.edi", "\"LOC_loop\""},
                                   {"stupidedi/005010-X212-pass-claim-response.edi", "\"TRN_loop\""},
                                   {"stupidedi/005010-X218-pass-list-bill.edi", "\"RMR_loop\""}}) {
    const EdiOutcome outcome =
        read_edi(testing::read(*data / "public-files" / file), {.catalog = catalog.get()});
    EXPECT_EQ(outcome.verdict.rejected, 0U) << file << '\n' << outcome.text();
    EXPECT_THAT(outcome.trees.at(0), HasSubstr(loop)) << file;
    EXPECT_NE(outcome.keys.at(0), "") << file;
  }

  const std::string order = edi_case("edifact-ung-groups");
  const EdiOutcome after = read_edi(order, {.catalog = catalog.get()});
  EXPECT_EQ(after.trees, read_edi(order).trees);
  EXPECT_EQ(after.keys, read_edi(order).keys);
}

}  // namespace
}  // namespace waybill::translator
