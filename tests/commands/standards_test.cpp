// The commands standards list, show and import.
#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/process.hpp"

namespace waybill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view parcel_sef = R"(.INI
PARCEL,,004 010,X
.SETS
777=[ST,M][BPK,M]{:9[PK]}[SE,M]
.SEGS
BPK=[127,M]
PK=[81,M]
.ELMS
81=N2,1,6
127=AN,1,30
)";

TEST(StandardsShow, GivesEachElementsPathAndFacts) {
  EXPECT_THAT(
      run_waybill({"standards", "show", "x12/004010/850"}).out,
      AllOf(HasSubstr("\nkey order BEG03\n"), ContainsRegex("\nPO1_loop\\[\\] +loop +required +100000\n"),
            ContainsRegex("\nPO1_loop\\[\\].PO1.PO104 +decimal +1..17 +optional +unit price \\(212\\)\n"),
            ContainsRegex("\nBEG.BEG01 +text +2 +required +purpose \\(353\\); codes 00 01 ")));
  EXPECT_THAT(run_waybill({"standards", "show", "edifact/D01B/ORDERS"}).out,
              AllOf(ContainsRegex("\nDTM\\[\\].DTM01_2 [^\n]*format in DTM01_3\n"),
                    HasSubstr(".COM[].COM01[].COM01_1 ")));
}

TEST(StandardsShow, NamesTheTypeThatWasLikelyMeant) {
  for (const auto& [typed, hint] : {std::pair{"850", R"("x12/004010/850" or "x12/005010/850"?)"},
                                    {"edifact/d96a/orders", R"(mean "edifact/D96A/ORDERS"?)"},
                                    {"edifact/D96A/INVOICE", R"(mean "edifact/D96A/INVOIC"?)"},
                                    {"x12/4010/856", R"(mean "x12/004010/856"?)"},
                                    {"../../nothing", "standards list"}}) {
    const Outcome outcome = run_waybill({"standards", "show", typed});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(hint));
  }
}

class StandardsImport : public ::testing::Test {
 protected:
  StandardsImport() { EXPECT_EQ(run_waybill({"init", "--samples", home_}).status, 0); }

  [[nodiscard]] Outcome import(const std::string& source) const {
    return run_waybill({"standards", "import", "--home", home_, source});
  }

  TemporaryFolder folder_;
  std::string home_ = folder_.path() / "home";
};

TEST_F(StandardsImport, MakesATypeKnownToTheHome) {
  EXPECT_THAT(import(folder_.file("parcel", parcel_sef)).out,
              HasSubstr("Wrote 1 definition\n  x12/004010: 777\n"));
  EXPECT_THAT(run_waybill({"standards", "list", "--home", home_}).out,
              AllOf(ContainsRegex("x12/004010/777 +home +document\n"),
                    ContainsRegex("x12/004010/850 +built in +order\n")));
  EXPECT_THAT(run_waybill({"standards", "list"}).out, Not(HasSubstr("777")));
  EXPECT_THAT(run_waybill({"standards", "show", "--home", home_, "x12/004010/777"}).out,
              HasSubstr("\nPK_loop[].PK.PK01 "));
  constexpr std::string_view parcel =
      "ISA*00*          *00*          *ZZ*A              *ZZ*B              "
      "*260302*1200*U*00401*000000001*0*P*>~"
      "GS*PK*A*B*20260302*1200*1*X*004010~ST*777*0001~BPK*P-1~PK*1250~SE*4*0001~GE*1*1~IEA*1*000000001~";
  EXPECT_THAT(run_waybill({"translate", "--home", home_, "-"}, parcel).out,
              HasSubstr(R"("PK_loop":[{"PK":{"PK01":12.5}}])"));
}

TEST_F(StandardsImport, AMalformedSourceIsTheInputsFault) {
  const Outcome outcome = import(folder_.file("parcel", replaced(std::string{parcel_sef}, "[PK]}", "[PK]")));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("parcel:4: expected }"));
  EXPECT_EQ(import(folder_.path() / "missing").status, 2);
  EXPECT_FALSE(std::filesystem::exists(home_ + "/standards"));
}

TEST_F(StandardsImport, ListShowsAMistakeBesideTheSoundTypes) {
  folder_.file("home/standards/x12/004010/778.def", "type 778 parcel\nstructure\n  QQQ\n");
  const Outcome outcome = run_waybill({"standards", "list", "--home", home_});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("778.def:3: there is no segment QQQ"), HasSubstr("x12/005010/850")));
}

}  // namespace
}  // namespace waybill::testing
