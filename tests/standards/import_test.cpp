#include <random>

#include "import_support.hpp"

namespace waybill::standards::import {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::must;
using ::testing::Not;
using testing::replaced;
using ::testing::StartsWith;
using testing::TemporaryFolder;

Files changed(Files files, const std::string& name, std::string_view from, std::string_view to) {
  files.at(name) = replaced(files.at(name), from, to);
  return files;
}

Files sef_files() { return {{"sef", sef_file()}}; }

TEST(ImportUn, WritesAMessageWithAllThatItUses) {
  EXPECT_EQ(text_of(un_directory()), R"(edifact/D77A/PARCEL
type PARCEL parcel notice
  key parcel-notice BGM01
  key order RFF01_2 when RFF01_1=ON
  key invoice RFF01_2 when RFF01_1=IV
  key shipment RFF01_2 when RFF01_1=AAK
  key delivery-note RFF01_2 when RFF01_1=DQ
structure
  BGM! DTM*5
  loop PAK!*99
    loop RFF*9
      DTM
  UNS!

segment BGM start
  1004
segment DTM date
  C507!
segment PAK parcel
  7001! 7002*3
segment RFF reference
  C506!
segment UNS section start
  0081!
composite C506 reference
  1153! 1154
composite C507 date
  2005! 2380 2379

element 0081 a 1 section
  codes D S
element 1004 an 1..35 number
element 1153 an 1..3 kind of reference
element 1154 an 1..35 senders reference
element 2005 an 1..3 kind of date
element 2379 an 1..3 form of date
element 2380 an 1..35 date
  format-in 2379
element 7001 a 1 size
element 7002 n 1..5 weight with a name that runs on
)");
}

TEST(ImportUn, ReadsTheTableInAnyCharacterSetAndWithDosLineEnds) {
  const std::vector<std::array<std::string, 3>> drawings{
      {"\xC4", "\xB3", "\xC1"}, {"─", "│", "┘"}, {"Ä", "³", "Ù"}};
  for (const auto& [horizontal, rail, corner] : drawings) {
    Files files = un_directory();
    for (auto& [name, text] : files) {
      const std::size_t table = text.find("0040");
      std::string saved;
      for (std::size_t at = 0; at < text.size(); ++at) {
        const std::size_t mark = at < table ? std::string::npos : std::string_view{"-|+"}.find(text[at]);
        if (text[at] == '\n') saved += '\r';
        saved +=
            mark == std::string::npos ? std::string{text[at]} : std::array{horizontal, rail, corner}[mark];
      }
      text = saved + "\x1A";
    }
    EXPECT_EQ(text_of(files), text_of(un_directory())) << horizontal;
  }
}

TEST(ImportUn, EnforcesOnlyTheCodeListsThatAreAskedFor) {
  EXPECT_THAT(text_of(un_directory(), {.codes = {"7001"}}),
              AllOf(HasSubstr("size\n  codes S L\n"), Not(HasSubstr("codes ON"))));
  EXPECT_THAT(text_of(un_directory(), {.codes = {"all"}}),
              AllOf(HasSubstr("codes S L\n"), HasSubstr("codes ON IV\n")));
  EXPECT_EQ(text_of(un_directory(), {.codes = {"7001,1004"}}),
            "error: the sources hold nothing for --codes 1004");
}

TEST(ImportUn, TakesEachMessagesSegmentsFromItsOwnRelease) {
  Files files = un_directory();
  files["edsd.76b"] = replaced(files["seg"], "n..5", "n..4");
  EXPECT_THAT(text_of(files), HasSubstr("element 7002 n 1..5"));
  files.erase("seg");
  EXPECT_THAT(text_of(files), HasSubstr("msg:10: this message needs its directory's segments (EDSD.77A"));
}

TEST(ImportUn, AMisprintedMessageCanBeLeftOut) {
  Files files = un_directory();
  files["other"] = replaced(replaced(files["msg"], "PARCEL", "BROKEN"), "M   1       |", "M   1      ||");
  EXPECT_THAT(text_of(files), HasSubstr("--without BROKEN leaves this message out"));
  EXPECT_EQ(text_of(files, {.without = {"BROKEN"}}), text_of(un_directory()));
}

TEST(ImportUn, ATypeHasTheKeysOfItsBuiltInRelative) {
  EXPECT_THAT(text_of(changed(un_directory(), "msg", "PARCEL", "ORDRSP")),
              HasSubstr("type ORDRSP order response\n  key order RFF01_2 when"));
}

TEST(ImportArchive, ReadsArchivesInArchivesWhateverTheirNames) {
  Files files = un_directory();
  const std::string outer = zipped({{"../../EDMD.ZIP", zipped({{"/etc/PARCEL_D.77A", files["msg"]}})},
                                    {"a/edsd.zip", zipped({{"edsd.77a", files["seg"]}})},
                                    {"README", "Hello"}});
  EXPECT_EQ(text_of({{"download", outer}}), text_of(files));
}

TEST(ImportArchive, RefusesWhatIsDamagedOrPastItsBounds) {
  std::string archive = zipped(un_directory());
  EXPECT_THAT(text_of({{"cut", archive.substr(0, archive.size() / 2)}}), HasSubstr("cut: cannot unpack it"));
  std::string flipped = archive;
  flipped[60] ^= 1;
  EXPECT_THAT(text_of({{"flipped", flipped}}), HasSubstr("flipped/codes: cannot unpack it"));
  for (int depth = 0; depth < 4; ++depth) archive = zipped({{"z", archive}});
  EXPECT_THAT(text_of({{"deep", archive}}), HasSubstr("nested more than 4 deep"));

  const std::string large = zipped({{"zeros", std::string(16 << 20, '\0')}});
  Files bomb;
  for (char name = 'a'; name <= 'z'; ++name) bomb[{name}] = large;
  EXPECT_THAT(text_of({{"bomb", zipped(bomb)}}), HasSubstr("more than 256 MB"));
}

TEST(ImportSef, WritesTheStandardWithoutOneCompanysUsage) {
  EXPECT_THAT(text_of(sef_files()), StartsWith(R"(x12/004010/777
type 777 document
  key document BPK02
  key order BPK02
  key order REF02 when REF01=PO
)"));
  EXPECT_THAT(text_of(sef_files()),
              AllOf(HasSubstr(R"(structure
  BPK! REF*
  loop PK!*200
    loop REF*
      PK*2
    loop LS
      loop PK*9
      LE!

segment BPK
  353! 324 1250 1251
  rules P0304
)"),
                    HasSubstr("segment PK\n  C001 353 127 127 353 127 127\n  rules R0102 C0203\n"),
                    HasSubstr("format-in 1250"), Not(HasSubstr("codes"))));
}

TEST(ImportSef, ABoundedLoopThatIsPlainAnywayStaysInItsParent) {
  EXPECT_THAT(text_of(changed(sef_files(), "sef", "{:9[PK]}", "{:9[BPK]}")),
              HasSubstr("    LS\n    loop BPK*9\n    LE\n"));
}

TEST(ImportSef, SpellsOutRangesOfCodes) {
  EXPECT_THAT(text_of(sef_files(), {.codes = {"353"}}), HasSubstr("codes 08 09 10 11 AY AZ BA PO\n"));
}

TEST(ImportPyx12, WritesQualifiersLevelsAndUsage) {
  EXPECT_THAT(text_of(pyx12_maps()),
              AllOf(StartsWith("x12/005010X777/777\ntype 777 document\n  key document BHT01\n"),
                    HasSubstr(R"(structure
  BHT!/start 01!/senders-number -02..
  loop HL=20!/2000A-depot under top 01! -02 03!
    REF=EI,SY! 01!
    REF=PO*2 01! -02..
  loop HL=22*/2000B-parcel under 20 01! 02! 03!
)"),
                    HasSubstr("segment REF\n  98 156\n  rules R0102\n")));
}

TEST(ImportPyx12, EnforcesAnOutsideListOnlyIfAsked) {
  EXPECT_THAT(text_of(pyx12_maps(), {.codes = {"156"}}),
              AllOf(HasSubstr("02=@states"), HasSubstr("list states\n  AK AL\n")));
}

TEST(ImportPyx12, FindsTheDataElementsBesideAMap) {
  const TemporaryFolder folder;
  const std::string map = folder.file("777.xml", pyx12_maps()["777.xml"]);
  EXPECT_THAT(convert({map}).error().message, HasSubstr("777.xml:2: this map needs pyx12's dataele.xml"));
  folder.file("dataele.xml", pyx12_maps()["dataele.xml"]);
  EXPECT_EQ(must(convert({map})).definitions.size(), 1U);
}

TEST(Import, AMistakeIsNamedWithFileAndLine) {
  struct Case {
    Files files;
    std::string file, from, to, message;
  };
  const std::vector<Case> cases{
      {un_directory(), "msg", "0050   PAK", "0050   PAC",
       "msg:23: the source does not define the segment PAC"},
      {un_directory(), "msg", "Start                         M", "Start", "msg:18: this row lacks a status"},
      {un_directory(), "msg", "M   1\n0100", "M   1  |\n0100", "msg:28: the lines in this row's margin"},
      {un_directory(), "msg", "0100   UNT Trailer                       M   1\n", "",
       "msg:28: the segment table ends without UNT"},
      {un_directory(), "msg", ": 77A", ": ../x", "msg:10: \"../x\" is not a release"},
      {un_directory(), "seg", "M    1 a1", "M    1 q1", "seg:23: 7001 lacks a status"},
      {un_directory(), "seg", "1154  Sender's reference          C      an..35", "1004  Number C an..9",
       "seg:33: 1004 has another representation"},
      {sef_files(), "sef", "[LE]}", "[LE]", "sef:8: expected } at the end"},
      {sef_files(), "sef", "[SE,M]", "", "sef:8: a transaction set must start with ST and end with SE"},
      {sef_files(), "sef", "777=", "../7=", "sef:8: expected NAME="},
      {sef_files(), "sef", "P0304", "P0309", "sef:10: expected a syntax note"},
      {sef_files(), "sef", "324=AN,1,22\n", "", "sef:10: the source does not define the element 324"},
      {sef_files(), "sef", "ID,2,2", "XX,2,2", "sef:20: \"XX\" is not a type of X12"},
      {sef_files(), "sef", "004 010,X", "D 96A,UN", "sef:3: only X12 is imported from SEF"},
      {sef_files(), "sef", "{2[127]}", "{4000000000[127]}", "sef:13: there are too many elements"},
      {pyx12_maps(), "777.xml", "</name>", "</nam>", "777.xml:9: this is not well-formed XML"},
      {pyx12_maps(), "777.xml", "repeat=\"5\"", "repeat=\"few\"", "777.xml:27: \"few\" is not a repeat"},
      {pyx12_maps(), "777.xml", "\"156\" usage=\"N\"", "\"98\" usage=\"N\"",
       "777.xml:25: this is element 98 here, but 156"},
      {pyx12_maps(), "dataele.xml", "max_len=\"50\"", "", "dataele.xml:3: a data_ele needs"},
  };
  for (const auto& [files, file, from, to, message] : cases) {
    EXPECT_THAT(text_of(changed(files, file, from, to)), AllOf(StartsWith("error: "), HasSubstr(message)));
  }
  EXPECT_THAT(text_of({{"letter", "Dear partner"}}), HasSubstr("it holds no UN/EDIFACT messages"));
}

TEST(Import, ADamagedSourceGivesAnErrorOrADefinitionThatCompiles) {
  std::mt19937 random{7};
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    Files files = std::array{un_directory, sef_files, pyx12_maps}[round % 3]();
    std::string& text = std::next(files.begin(), static_cast<int>(random() % files.size()))->second;
    text.replace(random() % text.size(), random() % 12, text.substr(random() % text.size(), random() % 12));
    const Result<Conversion> conversion = convert_files(files, {.codes = {"all"}});
    if (conversion) {
      const Result<const Type*> type = catalog_of(*conversion).find(conversion->definitions.front().name);
      EXPECT_TRUE(type) << type.error().message;
    } else {
      ++refused;
      EXPECT_THAT(conversion.error().message,
                  ::testing::ContainsRegex(":[0-9]+: |^the sources |: it holds no "));
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 550);
}

class Install : public ::testing::Test {
 protected:
  Result<Installation> run(const Conversion& conversion, Existing existing = Existing::keep) const {
    return install(conversion, folder_, existing);
  }
  static Conversion both() {
    Files files = un_directory();
    files.merge(sef_files());
    return must(convert_files(files));
  }

  TemporaryFolder home_;
  fs::path folder_ = home_.path() / "standards";
};

TEST_F(Install, ReplacesAUsersFileOnlyIfToldTo) {
  const std::string own = home_.file("standards/x12/004010/777.def", "# mine");
  EXPECT_THAT(run(both()).error().message, HasSubstr(own));
  EXPECT_EQ(testing::read(own), "# mine");
  EXPECT_FALSE(fs::exists(folder_ / "edifact"));

  const Installation done = must(run(both(), Existing::replace));
  EXPECT_THAT(done.written, ElementsAre("edifact/D77A/PARCEL"));
  EXPECT_THAT(done.replaced, ElementsAre("x12/004010/777"));
  EXPECT_EQ(must(run(both())).unchanged.size(), 2U);
}

TEST_F(Install, WritesNothingUnlessAllCompile) {
  Conversion conversion = both();
  conversion.definitions.back().text += "nonsense\n";
  EXPECT_THAT(run(conversion).error().message, HasSubstr("sef:8: its definition does not compile"));
  EXPECT_FALSE(fs::exists(folder_));
}

TEST_F(Install, LeavesNothingBehindIfAFileCannotBeWritten) {
  fs::create_directories(folder_);
  fs::create_symlink("nowhere", folder_ / "x12");
  EXPECT_FALSE(run(both()));
  EXPECT_FALSE(fs::exists(folder_ / "edifact"));
}

TEST_F(Install, NeverHidesOrChangesABuiltInType) {
  Files files = sef_files();
  files["order"] = replaced(sef_file(), "777=", "850=");
  files["ack"] = replaced(replaced(pyx12_maps()["777.xml"], ">777<", ">999<"), "X777", "X231");
  files["dataele.xml"] = pyx12_maps()["dataele.xml"];
  EXPECT_THAT(must(run(must(convert_files(files)))).built_in,
              ElementsAre("x12/004010/850", "x12/005010X231/999"));
  std::vector<fs::path> written;
  for (const auto& entry : fs::recursive_directory_iterator{folder_}) {
    if (entry.is_regular_file()) written.push_back(entry.path());
  }
  EXPECT_THAT(written, ElementsAre(folder_ / "x12/004010/777.def"));
}

TEST_F(Install, DoesNotChooseBetweenSourcesThatDiffer) {
  const Installation done =
      must(run(must(convert_files({{"a", sef_file()}, {"b", replaced(sef_file(), ":200", ":9")}}))));
  EXPECT_TRUE(done.written.empty());
  EXPECT_THAT(done.notes, ElementsAre(AllOf(HasSubstr("a:8 and"), HasSubstr("b:8 differ"))));
}

}  // namespace
}  // namespace waybill::standards::import
