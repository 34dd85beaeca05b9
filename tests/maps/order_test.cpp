#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "mapping.hpp"
#include "support/files.hpp"

namespace waybill::testing {
namespace {

constexpr std::string_view x12_map = "x12-850-order";
constexpr std::string_view edifact_map = "edifact-orders-order";

std::string sample(const std::string& name) { return read(project_path("samples/documents/" + name)); }

std::string x12(std::string_view body) {
  return fmt::format(
      "ISA*00*          *00*          *ZZ*ACMERETAIL     *ZZ*NORTHWIND      "
      "*260302*0915*U*00401*000000001*0*P*>~"
      "GS*PO*ACMERETAIL*NORTHWIND*20260302*0915*1*X*004010~ST*850*0001~BEG*00*SA*1**20260302~{}SE*{}*0001~"
      "GE*1*1~IEA*1*000000001~",
      body, std::ranges::count(body, '~') + 3);
}

std::string edifact(std::string_view body, std::string_view summary = {}) {
  const std::string segments = fmt::format("BGM+220+1'DTM+137:20260302:102'{}UNS+S'{}", body, summary);
  return fmt::format("UNB+UNOC:3+A+B+260302:0915+1'UNH+1+ORDERS:D:96A:UN'{}UNT+{}+1'UNZ+1+1'", segments,
                     std::ranges::count(segments, '\'') + 2);
}

struct Case {
  std::string payload;
  std::string_view query;
  std::string_view expected;
};

void check(std::string_view map, const std::vector<Case>& cases) {
  for (const Case& each : cases) {
    const auto orders = *run_map(map, each.payload);
    ASSERT_EQ(orders.size(), 1U) << each.payload;
    EXPECT_EQ(query(orders[0], each.query), each.expected) << each.query;
    EXPECT_EQ(schema_faults("order", orders[0]), "") << each.payload;
  }
}

TEST(OrderMaps, SampleOrderHasTheRightValues) {
  const std::string order = sample("order.x12");
  check(
      x12_map,
      {{order, "[number, purpose, type, date, currency]",
        R"(["4500020001","original","standard","2026-03-02","EUR"])"},
       {order, "references{type: value}", R"({"department":"042","contract":"C-2026-014"})"},
       {order, "dates", R"([{"type":"delivery_requested","date":"2026-03-20"}])"},
       {order, "parties{role: id}", R"({"buyer":"5412345000013","seller":"4012345000016","ship_to":"0007"})"},
       {order, "parties.address",
        R"({"lines":["Havenlaan 12","Gate B"],"city":"Antwerpen","postal_code":"2030","country":"BE"})"},
       {order, "parties.contacts.channels{type: value}",
        R"({"phone":"+32 3 000 00 00","email":"orders@acme.example"})"},
       {order, "notes", R"(["Deliver to dock 4, before noon"])"},
       {order, "payment_terms", R"([{"type":"basic","counted_from":"invoice","net_days":30}])"},
       {order, "allowances_and_charges", R"([{"type":"charge","reason":"freight","amount":25}])"},
       {order, "lines[0].allowances_and_charges",
        R"([{"type":"allowance","reason":"promotion","amount":58.5,"percent":5}])"},
       {order, "lines[0].item_ids{type: value}", R"({"gtin":"4012345001013","seller":"NW-1001"})"},
       {order, "lines.unit", R"(["each","case","each"])"},
       {order, "lines.(quantity * price.amount / price.per)", "[1170,81.6,157.5]"}});
}

TEST(OrderMaps, BothSyntaxesGiveTheSameOrder) {
  EXPECT_THAT(*run_map(edifact_map, sample("order.edifact")),
              ::testing::ElementsAre(
                  replaced(run_map(x12_map, sample("order.x12"))->at(0), "4500020001", "4500020002")));
}

TEST(OrderMaps, FaultySampleGivesOnlyItsGoodOrder) {
  check(x12_map, {{sample("order-with-faults.x12"), "number", R"("4500020003")"}});
}

TEST(OrderMaps, X12IsNeverGuessedAt) {
  check(x12_map,
        {{x12("PO1*1*2*2P~"), "[currency, lines.unit, lines.price]", R"(["x12:2P"])"},
         {x12("PO1*1*0*EA*0~"), "[lines.quantity, lines.price.amount]", "[0,0]"},
         {x12("PO1*1*2*CA*3*PE~"), "[lines.unit, lines.price.unit]", R"(["case","each"])"},
         {x12("PO1*1*2*CA*3*TF~"), "lines.price",
          R"({"amount":3,"basis":"x12:TF","includes_allowances":false})"},
         {x12("PO1*1*2*EA*3~CUR*BY*CAD~CTP*RS*RES*9~"), "lines.[price.currency, other_prices.amount]",
          R"(["CAD",9])"},
         {x12("DTM*002*20260320*1430*ET~DTM*106****RD8*20260401-20260402~PO1*1~"), "dates",
          R"([{"type":"delivery_requested","date":"2026-03-20","time":"14:30","time_zone":"x12:ET"},)"
          R"({"type":"x12:106","as_sent":{"format":"x12:RD8","value":"20260401-20260402"}}])"},
         {x12("PO1*1*9*EA~SDQ*EA*92*S1*2*S2*3~SDQ*EA*92*S3*4~"), "lines.deliveries{location.id: quantity}",
          R"({"S1":2,"S2":3,"S3":4})"},
         {x12("PO1*1*9*EA~SCH*9*EA***002*20260401~"), "lines.deliveries.[quantity, dates.date]",
          R"([9,"2026-04-01"])"},
         {x12("N1*ST*A~N2*B*C~N3*1*2~N3*3~PO1*1~"), "parties.[name, address.lines]",
          R"(["A B C","1","2","3"])"}});
}

TEST(OrderMaps, EdifactIsNeverGuessedAt) {
  check(
      edifact_map,
      {{edifact("LIN+1'QTY+59:12'QTY+21:0'"), "lines.[quantity, unit, other_quantities.quantity]", "[0,12]"},
       {edifact("LIN+1'QTY+47:5'"), "lines.[quantity, other_quantities.type]", R"(["edifact:47"])"},
       {edifact("LIN+1'PRI+AAB:10'PRI+AAA:9:::10:KGM'"), "lines.[price, other_prices]",
        R"([{"amount":9,"per":10,"unit":"kilogram","includes_allowances":true},{"type":"gross","amount":10}])"},
       {edifact("LIN+1'PRI+AAE:10'"), "lines.[price, other_prices.type]", R"(["edifact:AAE"])"},
       {edifact("LIN+1'PIA+1+A:SA+B:BP'PIA+3+C:SA'PIA+5+D:ZZZ'"), "lines.item_ids{type: value}",
        R"({"seller":"A","buyer":"B","edifact:ZZZ":"D"})"},
       {edifact("DTM+2:202603201430:203'DTM+63:2026040120260402:718'DTM+64:260301:101'"), "dates",
        R"([{"type":"delivery_requested","date":"2026-03-20","time":"14:30"},)"
        R"({"type":"delivery_latest","date":"2026-04-01","end_date":"2026-04-02"},)"
        R"({"type":"delivery_earliest","as_sent":{"format":"edifact:101","value":"260301"}}])"},
       {edifact("CUX+2:USD:4+3:EUR:9'"), "currency", R"("EUR")"},
       {edifact("LIN+1'LOC+7+S1::92'QTY+11:2'LOC+7+S2::92'QTY+11:3'"),
        "lines.deliveries{location.id: quantity}", R"({"S1":2,"S2":3})"},
       {edifact("ALC+A'MOA+25:100'MOA+8:5'", "ALC+C'MOA+23:7'"), "allowances_and_charges{type: amount}",
        R"({"allowance":5,"charge":7})"}});
}

TEST(OrderMaps, TermsAndDatesThatFitNoFieldArePassedOn) {
  const std::string order = sample("order.edifact");
  check(edifact_map,
        {{replaced(order, ":D:30", ":M:2"),
          "payment_terms.[net_days, period_as_sent.unit, period_as_sent.count]", R"(["edifact:M",2])"},
         {replaced(order, "137:20260302:102", "137:202603020915CET:303"), "date", R"("2026-03-02")"}});
}

TEST(OrderMaps, ReleaseWithNoDefinitionFailsAndGivesNoEmptyOrder) {
  EXPECT_FALSE(run_map(x12_map, replaced(sample("order.x12"), "004010", "002001")));
  EXPECT_FALSE(run_map(edifact_map, replaced(sample("order.edifact"), "D:96A", "D:93A")));
}

TEST(OrderMaps, LaterReleasesGiveTheSameOrder) {
  const std::string x12_order = sample("order.x12");
  const std::string edifact_order = sample("order.edifact");
  EXPECT_EQ(*run_map(x12_map, replaced(replaced(x12_order, "004010", "005010"), "MSG*", "MTX**")),
            *run_map(x12_map, x12_order));
  EXPECT_EQ(*run_map(edifact_map, replaced(edifact_order, "D:96A", "D:01B")),
            *run_map(edifact_map, edifact_order));
}

TEST(OrderMaps, EveryPublicOrderFollowsTheSchema) {
  const auto data = shared_path("data");
  if (!data) GTEST_SKIP() << "needs the public files";
  std::size_t count = 0;
  for (const char* folder : {"edi-cases", "public-files"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator{*data / folder}) {
      const std::string payload = file.is_regular_file() ? read(file) : "";
      const bool is_x12 =
          payload.find("ST*850*") != std::string::npos && payload.find("GS*PO*") != std::string::npos;
      if (!is_x12 && payload.find("+ORDERS:") == std::string::npos) continue;
      const auto orders = run_map(is_x12 ? x12_map : edifact_map, payload);
      if (!orders) {
        EXPECT_THAT(orders.error().message, ::testing::HasSubstr("a definition?")) << file;
        continue;
      }
      for (const std::string& order : *orders) EXPECT_EQ(schema_faults("order", order), "") << file;
      count += orders->size();
    }
  }
  EXPECT_GT(count, 50U);
}

TEST(OrderResponse, SampleFollowsItsSchema) {
  const std::string event = read(project_path("samples/messages/order-response.json"));
  EXPECT_EQ(query(event, "[specversion, type, subject = data.order_number]"),
            R"(["1.0","order-response",true])");
  EXPECT_EQ(schema_faults("order-response", query(event, "data")), "");
  EXPECT_NE(schema_faults("order-response", query(replaced(event, "\"changed\"", "\"maybe\""), "data")), "");
}

}  // namespace
}  // namespace waybill::testing
