// One planted fault gets one diagnostic and its own code in the acknowledgement.
#include <fmt/core.h>

#include "edi_support.hpp"
#include "standards/catalog.hpp"

namespace waybill::translator {
namespace {

using ::testing::HasSubstr;
using testing::replaced;

struct Planted {
  std::string payload;
  std::string rules;
  std::string ack;
};

void expect_rejected(const std::vector<Planted>& rows) {
  for (const auto& [payload, rules, ack] : rows) {
    SCOPED_TRACE(payload);
    const EdiOutcome outcome = read_edi(payload);
    EXPECT_EQ(outcome.rules(), rules) << outcome.text();
    EXPECT_THAT(outcome.ack(), HasSubstr(ack));
    EXPECT_EQ(outcome.verdict.accepted, 0U);
    EXPECT_TRUE(outcome.verdict.faulty);
  }
}

std::string order(std::string_view heading, std::string_view rest = "") {
  return x12_with(fmt::format("BEG*00*SA*45**20260302~{}PO1*1*2*EA~{}", heading, rest));
}

std::string orders(std::string_view heading, std::string_view syntax = "UNOC:3") {
  return edifact_with(fmt::format("BGM+220+45'DTM+137:20260302:102'{}UNS+S'", heading), syntax);
}

std::string shipment(std::string_view levels) {
  return x12_with(fmt::format("BSN*00*S1*20260318*1405~{}", levels), "856", "SH");
}

TEST(EdiChecking, X12ElementFaults) {
  expect_rejected({
      {order("CUR*BY*US~"), "element-short", "~AK3*CUR*3**8~AK4*2*100*4*US~AK5*R*5~"},
      {order("DTM*002*20260320*2460~"), "element-time", "~AK4*3*337*9*2460~"},
      {order("DTM*002*20260320*12305~"), "element-time", "~AK4*3*337*9*12305~"},
      {order("DTM*002*21000229~"), "element-date", "~AK4*2*373*8*21000229~"},
      {order("DTM*002****RD8*20260101-20260231~"), "element-date", "~AK4*6*1251*8*"},
      {replaced(order(""), "*45*", "*   *"), "element-missing", "~AK4*3*324*1~"},
      {replaced(order(""), "*SA*", "*  *"), "element-missing", "~AK4*2*92*1~"},
      {order("DTM*002~"), "element-conditional", "~AK4*2*373*2~"},
      {order("MEA***1*EA****07~"), "element-exclusion", "~AK4*8*936*10~"},
      {order("MEA***1*>2~"), "element-missing", "~AK4*4:1*355*1~"},
      {order("REF*DP*A\tB~"), "element-character", "~AK4*2*127*6~"},
      {order("REF*DP*A>B~"), "component-surplus", "~AK4*2*127*6~"},
      {order("REF*DP*caf\xE9~"), "element-charset", "~AK4*2*127*6~"},
      {order("", "PO1*2*1.2.3*EA~"), "element-type", "~AK4*2*330*6*1.2.3~"},
      {order("", "PO1*2*1,5*EA~"), "element-type", "~AK4*2*330*6*1,5~"},
      {order("", "PO1*2*-*EA~"), "element-type", "~AK4*2*330*6*-~"},
      {order("", "PO1*2*.*EA~"), "element-type", "~AK4*2*330*6*.~"},
      {order("", "CTT*1.0~"), "element-type", "~AK4*1*354*6*1.0~"},
      {order("", "CTT*1234567~"), "element-long", "~AK4*1*354*5*1234567~"},
      {replaced(order(""), "*00*SA", "*0:*SA"), "element-code", "~AK4*1*353*7~"},
      {x12_with("BEG*00*SA*4^5**20260302~PO1*1~", "850", "PO", "005010"), "element-repeat", "~AK4*3*324*12~"},
      {x12_with("BEG*00*SA*4>5**20260302~PO1*1~", "850", "PO", "005010X357"), "component-surplus",
       "~IK3*BEG*2**8~IK4*3*324*13~IK5*R*5~"},
  });
}

TEST(EdiChecking, X12StructureFaultsDoNotCascade) {
  expect_rejected({
      {x12_with("BEG*00*SA*45**20260302~"), "segment-missing", "~AK3*PO1*3**3~AK5*R*5~"},
      {order("CUR*BY*USD~CUR*BY*USD~CUR*BY*USD~"), "segment-repeat", "~AK3*CUR*4**5~AK5"},
      {order("", "CTT*1~CTT*1~"), "loop-repeat", "~AK3*CTT*5**4~AK5"},
      {order("ZQX*1~"), "segment-unknown", "~AK3*ZQX*3**1~AK5"},
      {order("BSN*00~"), "segment-not-in-type", "~AK3*BSN*3**6~AK5"},
      {order("N3*MAIN ST~N4*RENO~"), "segment-unexpected", "~AK3*N3*3**2~AK5"},
      {order("DTM*002*20260320~CUR*BY*USD~N1*ST*A~"), "segment-order", "~AK3*CUR*4**7~AK5"},
      {order("CTT*1~", "PID*F****A~PO1*2~"), "segment-order", "~AK3*CTT*3**7~AK5"},
      {order("", "CTT*1~PO1*2~PID*F****A~PO1*3~"), "segment-order", "~AK3*PO1*5**7~AK5"},
      {shipment("HL*1**S~HL*2*9*O~HL*3*2*I~"), "hierarchy-parent", "~AK3*HL*4**8~AK4*2*734*7*9~AK5"},
      {shipment("HL*1**S~HL*3*2*I~HL*4*2*I~HL*5*2*I~"), "hierarchy-parent", "~AK4*2*734*7*2~AK5"},
      {shipment("TD1*CTN*2~TD5*B*2*XY~HL*2**O~"), "segment-missing", "~AK3*HL*3**3~AK5"},
      {x12_with("BEG*00*SA*45**20260302~PO4*1~"), "segment-missing", "~AK3*PO1*3**3~AK5"},
      {order("PO4*1~CUR*BY*USD~"), "segment-order", "~AK3*PO4*3**7~AK5"},
      {shipment("HL*1**S~HL*1*1*O~"), "hierarchy-id", "~AK3*HL*4**8~AK4*1*628*7*1~AK5"},
  });
}

TEST(EdiChecking, X12EnvelopeFaults) {
  const std::string sound = order("");
  expect_rejected({
      {replaced(sound, "SE*4*0001", "SE*4*0002"), "trailer-control-number", "~AK5*R*3~"},
      {replaced(sound, "SE*4", "SE*four"), "trailer-count", "~AK5*R*4~"},
      {replaced_everywhere(sound, "*0001~", "*0123456789~"), "element-long", "~AK5*R*7~"},
      {replaced(sound, "GE*1*1", "GE*1*2"), "trailer-control-number", "~AK1*PO*1~AK9*R*1*1*0*4~"},
      {replaced(sound, "GE*1*1~", ""), "trailer-missing", "~AK9*R*1*1*0*3~"},
      {replaced(replaced(sound, "GE*1*1", "GE*1*A"), "*1*X", "*A*X"), "element-type", "~AK9*R*1*1*0*6~"},
      {replaced(sound, "IEA*1", "IEA*2"), "trailer-count", "*R*021~IEA*0*"},
      {replaced(sound, "*260302*", "*261302*"), "element-date", "*R*014~"},
      {replaced(sound, "*0*P*", "*0*X*"), "element-code", "*R*020~"},
      {replaced(sound, "*P*>~", "*P*A~"), "delimiters", "*R*027~"},
      {replaced(sound, "GE*", "REF*A~REF*B~GE*"), "envelope-order", "*R*022~"},
      {sound.substr(0, sound.size() - 3), "cut-off", "*R*023~"},
  });
}

TEST(EdiChecking, EdifactFaults) {
  const std::string sound = orders("");
  expect_rejected({
      {orders("DTM+2:202603021260:203'"), "element-date", "+4'UCS+4'UCD+12+2:2'"},
      {orders("DTM+2:2026030220260230:718'"), "element-date", "+4'UCS+4'UCD+12+2:2'"},
      {orders("DTM+2:20260302:102:X'"), "component-surplus", "'UCS+4'UCD+16+2:4'"},
      {orders("DTM'"), "element-missing", "'UCS+4'UCD+13+2'"},
      {orders("FTX+AAI+++A\nB'"), "element-character", "'UCS+4'UCD+21+5:1'"},
      {orders("FTX+AAI+++2*4'", "UNOC:4"), "element-repeat", "'UCS+4'UCD+35+5'"},
      {orders("MOA+9:1'NAD+BY'LIN+1'QTY+21:1'"), "segment-order", "'UCS+4+15'UNT"},
      {orders("LIN:1+1'QTY+21:5'"), "segment-unknown", "'UCS+4+15'UNT"},
      {orders("NAD+ +1::9'"), "element-missing", "'UCS+4'UCD+13+2'"},
      {orders("DTM+  :20260302:102'"), "element-missing", "'UCS+4'UCD+13+2:1'"},
      {orders("ZZZ'"), "segment-unknown", "'UCS+4+15'UNT"},
      {replaced(sound, "UNT+5+1", "UNT+5+2"), "trailer-control-number", "ORDERS:D:96A:UN+4+28+UNT+3'"},
      {replaced(sound, "UNT+5+1'", ""), "trailer-missing", "ORDERS:D:96A:UN+4+13+UNT'"},
      {replaced(sound, "UNOC:3", "UNOC:7"), "element-code", "NORTHWIND:14+4+2+UNB+2:2'"},
      {replaced(sound, "UNZ", "BGM'UNZ"), "envelope-order", "NORTHWIND:14+4+33'"},
      {"UNB+UNOC:3+ACME:14+NORTHWIND:14+260302:0915+7'UNZ+0+7'", "envelope-empty", "NORTHWIND:14+4+32+UNZ'"},
  });
}

TEST(EdiChecking, ValueOfOnlySpacesIsAbsent) {
  const EdiOutcome padded = read_edi(order("CUR*BY*USD*    * ~", "PO1* *  *  *   ~CTT*2*  ****** * ~"));
  EXPECT_EQ(padded.text(), "");
  EXPECT_EQ(padded.trees.at(0), read_edi(order("CUR*BY*USD~", "PO1~CTT*2~")).trees.at(0));
  EXPECT_EQ(read_edi(replaced(order(""), "*PO*ACMERETAIL*", "*PO*  *")).text(), "");
  EXPECT_EQ(read_edi(shipment("HL*1* *S* ~")).text(), "");
  EXPECT_THAT(read_edi(order("REF*DP* 4 ~")).trees.at(0), HasSubstr(R"("REF02":" 4 ")"));
}

TEST(EdiChecking, SyntaxNoteThatOnlySpacesBreakIsAWarning) {
  const EdiOutcome outcome = read_edi(order("", "PO1*2*2*EA*9.5**VP*  ~"));
  EXPECT_THAT(outcome.text(), HasSubstr("but it holds only spaces [element-conditional]"));
  EXPECT_THAT(outcome.ack(), HasSubstr("~AK5*A~"));
  EXPECT_EQ(read_edi(order("", "PO1*2*2*EA*9.5* *VP~")).verdict.rejected, 1U);
}

TEST(EdiChecking, ClaimsMissingLoopStartsAndWrongChildCodesAreOneFaultEach) {
  const std::string body =
      "BHT*0019*00*B1*20250216*0930*CH~NM1*41*2*A*****46*AA~PER*IC*F*TE*6145550174~NM1*40*2*K*****46*NN~"
      "HL*1**20*1~NM1*85*2*A*****XX*1950743629~N3*MILL LN~N4*NEWARK*NJ*071443083~REF*EI*294939457~"
      "HL*2*1*22*0~SBR*P*18*G4******CI~NM1*IL*1*B*C****MI*W4~NM1*PR*2*K*****PI*85382~"
      "CLM*C1*97***11>B>1*Y*A*Y*Y~HI*ABK>J069~LX*1~SV1*HC>80053*97*UN*2***1~DTP*472*D8*20250215~";
  const auto claim = [&](std::string_view from, std::string_view to) {
    return x12_with(replaced(body, from, to), "837", "HC", "005010X222A1");
  };
  expect_rejected({
      {claim("NM1*85*2*A*****XX*1950743629~", ""), "segment-missing", "~IK3*NM1*7*2010*3~IK5"},
      {claim("HL*2*1*22*0~", ""), "segment-missing", "~IK3*HL*11*2000*3~IK5"},
      {claim("LX*1~", ""), "segment-missing", "~IK3*LX*17*2400*3~IK5"},
      {claim("*22*0~", "*22*1~"), "hierarchy-parent", "~IK3*HL*11*2000*8~IK4*4*736*7*1~IK5"},
  });
}

TEST(EdiChecking, WrongChildCodeInAShipmentIsAWarning) {
  const EdiOutcome outcome = read_edi(shipment("HL*1**S*0~HL*2*1*O*1~HL*3*2*I*1~HL*4*2*I*0~"));
  EXPECT_EQ(outcome.rules(), "hierarchy-parent hierarchy-parent");
  EXPECT_EQ(outcome.verdict.accepted, 1U);
}

TEST(EdiChecking, UndeclaredUtf8IsNamedWithItsCure) {
  const char* const note = "FTX+AAI+++Café'";
  EXPECT_THAT(read_edi(orders(note)).text(), HasSubstr("looks like UTF-8, not ISO-8859-1"));
  EXPECT_EQ(read_edi(orders(note, "UNOW:4")).text() + read_edi(orders(note, "UNOY:4")).text(), "");
  EXPECT_THAT(read_edi(order("REF*DP*\xFE~")).text(), HasSubstr("are not UTF-8"));
}

TEST(EdiChecking, FaultOfAGroupCostsOnlyThatGroup) {
  const EdiOutcome outcome = read_edi(replaced(edi_case("edifact-ung-groups"), "UNE+2", "UNE+3"));
  EXPECT_EQ(outcome.verdict.accepted, 1U);
  EXPECT_TRUE(is_rejected(outcome.verdict.rejections, 2));
  EXPECT_THAT(outcome.ack(), HasSubstr("'UCF+G1+5412345000013:14+4012345000016:14+4+29+UNE+2'UCF+G2+"));
}

TEST(EdiChecking, DiagnosticNamesDocumentPlaceAndValue) {
  const EdiOutcome outcome = read_edi(order("", "PO1*2*1*EA*9,5O~"));
  EXPECT_EQ(outcome.text(),
            "order 45, segment 4 (PO1), PO104 unit price: \"9,5O\" is not a number [element-type]\n");
  EXPECT_EQ(outcome.verdict.diagnostics.at(0).offset_bytes, order("").find("SE*"));
}

TEST(EdiChecking, DiagnosticsAreBoundedAndLaterKeysAreStillFound) {
  std::string junk;
  for (int count = 0; count < 500; ++count) junk += "ZQX~";
  const EdiOutcome outcome = read_edi(x12_with(junk + "BEG*00*SA*45**20260302~"), {.diagnostics_max = 20});
  EXPECT_EQ(outcome.verdict.diagnostics.size(), 20U);
  EXPECT_EQ(outcome.verdict.diagnostics_omitted, 30U);
  EXPECT_EQ(outcome.keys.at(0), "order=45");
}

TEST(EdiChecking, HierarchyHasABoundedDepth) {
  std::string levels = "HL*1**S~";
  for (int id = 2; id <= 33; ++id) levels += fmt::format("HL*{}*{}*P~", id, id - 1);
  EXPECT_THAT(read_edi(shipment(levels)).text(), HasSubstr("deeper than 32 levels"));
}

TEST(EdiTree, HasArraysWhereTheStandardRepeatsAndExactNumbers) {
  EXPECT_EQ(
      read_edi(order("CUR*BY*USD~REF*DP*042~", "SAC*A*C310***-1250~PO1*2*1E2*EA*.50~CTT*2~")).trees.at(0),
      R"({"BEG":{"BEG01":"00","BEG02":"SA","BEG03":"45","BEG05":"20260302"},)"
      R"("CUR":{"CUR01":"BY","CUR02":"USD"},"REF":[{"REF01":"DP","REF02":"042"}],"PO1_loop":[)"
      R"({"PO1":{"PO101":"1","PO102":2,"PO103":"EA"},"SAC_loop":[{"SAC":{"SAC01":"A","SAC02":"C310","SAC05":-12.5}}]},)"
      R"({"PO1":{"PO101":"2","PO102":100,"PO103":"EA","PO104":0.5}}],"CTT_loop":{"CTT":{"CTT01":2}}})");
}

TEST(EdiTree, WideNumberKeepsEveryDigit) {
  const std::string payload =
      edifact_with("BGM+220'DTM+137'UNS+S'MOA+9:-12345678901234567890,123456'", "UNOC:4", "ORDERS:D:01B:UN");
  EXPECT_THAT(read_edi(payload).trees.at(0), HasSubstr(R"("MOA01_2":-12345678901234567890.123456})"));
}

TEST(EdiTree, RepeatedCompositeIsAnArrayOfObjects) {
  const std::string payload =
      edifact_with("BGM+220'DTM+137'NAD+BY'CTA+PD'COM+1:TE*2:FX'UNS+S'", "UNOC:4", "ORDERS:D:01B:UN");
  EXPECT_THAT(read_edi(payload).trees.at(0),
              HasSubstr(R"({"COM01":[{"COM01_1":"1","COM01_2":"TE"},{"COM01_1":"2","COM01_2":"FX"}]})"));
}

TEST(EdiTree, LevelsNestUnderTheirParentsInAnyOrder) {
  EXPECT_THAT(
      read_edi(shipment("HL*1**S~HL*A*1*O~HL*3*1*O~HL*4*A*I~")).trees.at(0),
      HasSubstr(
          R"("HL_loop":[{"HL":{"HL01":"1","HL03":"S"},"HL_loop":[)"
          R"({"HL":{"HL01":"A","HL02":"1","HL03":"O"},"HL_loop":[{"HL":{"HL01":"4","HL02":"A","HL03":"I"}}]},)"
          R"({"HL":{"HL01":"3","HL02":"1","HL03":"O"}}]}]})"));
}

TEST(EdiTree, TypeWithoutDefinitionIsAListOfSegments) {
  const EdiOutcome outcome = read_edi(x12_with("AA*1**2>3*4^5>6~BB~", "123", "XX", "005010"));
  EXPECT_EQ(outcome.rules(), "no-definition");
  EXPECT_EQ(outcome.trees.at(0), R"({"segments":[{"AA":{"AA01":"1","AA03_1":"2","AA03_2":"3",)"
                                 R"("AA04":["4",{"AA04_1":"5","AA04_2":"6"}]}},{"BB":{}}]})");
}

TEST(EdiTree, UsersOwnDefinitionIsUsed) {
  const standards::Catalog catalog{[](std::string_view path) -> std::optional<std::string> {
    if (path != "x12/004010/123.def") return std::nullopt;
    return "element 1 N1 ..3\nsegment AA\n  1!\ntype 123 memo\n  key memo AA01\nstructure\n  AA*2\n";
  }};
  const EdiOutcome outcome = read_edi(x12_with("AA*15~", "123"), {.catalog = &catalog});
  EXPECT_EQ(outcome.trees.at(0), R"({"AA":[{"AA01":1.5}]})");
  EXPECT_EQ(outcome.keys.at(0), "memo=15");
}

TEST(EdiTree, EnvelopeHasTheHeadersWithoutTheirPasswords) {
  const std::string x12 =
      read_edi(replaced(order(""), "*00*          *ZZ", "*01*SECRET    *ZZ")).envelopes.at(0);
  EXPECT_THAT(x12, HasSubstr(R"({"syntax":"x12","sender":{"id":"ACMERETAIL","qualifier":"ZZ"},)"));
  EXPECT_THAT(x12, HasSubstr(R"("GS02":"ACMERETAIL")"));
  EXPECT_THAT(x12, HasSubstr(R"("type":"x12/004010/850","controlNumber":"0001")"));
  const std::string edifact =
      read_edi(replaced(orders(""), "0915+7'", "0915+7+SECRET+APP++++1'")).envelopes.at(0);
  EXPECT_THAT(edifact, HasSubstr(R"("test":true,"interchangeControlNumber":"7")"));
  EXPECT_THAT(edifact, HasSubstr(R"("UNB07":"APP")"));
  EXPECT_THAT(x12 + edifact, ::testing::Not(HasSubstr("SECRET")));
}

TEST(EdiKeys, OwnNumberComesFirstAndEachKeyOnce) {
  const std::string payload =
      edifact_with("RFF+ON:45'RFF+ON:45'RFF+XX:9'BGM+380+INV1'RFF+ON:46'", "UNOC:3", "INVOIC:D:96A:UN");
  const EdiOutcome outcome = read_edi(payload);
  EXPECT_EQ(outcome.verdict.rejected, 1U);
  EXPECT_EQ(outcome.keys.at(0), "invoice=INV1 order=45 order=46");
}

}  // namespace
}  // namespace waybill::translator
