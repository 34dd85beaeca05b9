#include <gmock/gmock.h>

#include "mapping.hpp"
#include "support/files.hpp"

namespace waybill::testing {
namespace {

constexpr std::string_view map = "ubl-invoice-invoice";

std::string sample() { return read(project_path("samples/documents/invoice.xml")); }

std::string invoice_with(std::string_view from, std::string_view to) {
  return run_map(map, replaced(sample(), from, to))->at(0);
}

TEST(InvoiceMap, SampleHasTheRightValues) {
  const std::string invoice = run_map(map, sample())->at(0);
  EXPECT_EQ(schema_faults("invoice", invoice), "");
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"[number, type, date, due_date, currency]",
       R"(["INV-2026-0317","invoice","2026-03-17","2026-04-16","EUR"])"},
      {"references{type: value}", R"({"order":"NW-770142","contract":"C-2026-014"})"},
      {"parties[role = 'seller'].[id, id_type, name, tax_id]",
       R"(["5412345000013","gln","Acme Retail","BE0123456749"])"},
      {"parties[role = 'buyer'].address",
       R"({"lines":["Mühlenstraße 8"],"city":"Köln","postal_code":"50667","country":"DE"})"},
      {"payment_means",
       R"([{"method":"transfer","reference":"INV-2026-0317","account":"BE68539007547034"}])"},
      {"allowances_and_charges{type: amount}", R"({"allowance":50})"},
      {"taxes", R"([{"scheme":"VAT","category":"S","percent":21,"base":997,"amount":209.37}])"},
      {"totals",
       R"({"lines":1047,"allowances":50,"before_tax":997,"tax":209.37,"with_tax":1206.37,"payable":1206.37})"},
      {"lines.item_ids{type: value}", R"({"seller":"PROMO-DISPLAY","gtin":"5412345000402"})"},
      {"lines.(quantity * price.amount / price.per)", "[750,297]"},
      {"lines.amount", "[750,297]"},
  };
  for (const auto& [expression, expected] : cases) EXPECT_EQ(query(invoice, expression), expected);
}

TEST(InvoiceMap, OtherSpellingsOfDatesAndIndicatorsAreRead) {
  EXPECT_EQ(query(invoice_with("2026-03-17<", "2026-03-17+01:00<"), "date"), R"("2026-03-17")");
  EXPECT_EQ(query(invoice_with(">false<", "> 1 <"), "allowances_and_charges.type"), R"("charge")");
}

TEST(InvoiceMap, AmountInAnotherCurrencyNeverPassesForTheInvoices) {
  const auto mixed = run_map(map, replaced(sample(), "\"EUR\">750.00", "\"USD\">750.00"));
  ASSERT_FALSE(mixed);
  EXPECT_THAT(mixed.error().message, ::testing::HasSubstr("750 USD is not in the invoice's currency, EUR"));
  EXPECT_EQ(query(invoice_with("\"EUR\">187.50", "\"USD\">187.50"), "lines.price.currency"), R"("USD")");
}

TEST(InvoiceMap, RestatedTaxIsNotCountedTwice) {
  const std::string invoice = invoice_with(
      "<cac:TaxTotal>",
      "<cac:TaxTotal><cbc:TaxAmount currencyID='SEK'>2300</cbc:TaxAmount></cac:TaxTotal>"
      "<cac:TaxTotal><cbc:TaxAmount currencyID='EUR'>209.37</cbc:TaxAmount></cac:TaxTotal><cac:TaxTotal>");
  EXPECT_EQ(query(invoice, "[totals.tax, tax_in_other_currencies]"),
            R"([209.37,{"amount":2300,"currency":"SEK"}])");
}

TEST(InvoiceMap, PublicInvoicesGiveTheSameMessageUnderTheOfficialSchema) {
  const auto data = shared_path("data");
  if (!data) GTEST_SKIP() << "needs the public files and the UBL 2.1 schemas";
  const auto official = *xml::Schema::load(*data / "reference/ubl-2.1/maindoc/UBL-Invoice-2.1.xsd");
  std::size_t count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator{*data / "public-files"}) {
    const std::string payload = file.is_regular_file() ? read(file) : "";
    if (payload.find("xsd:Invoice-2\"") == std::string::npos) continue;
    SCOPED_TRACE(file.path());
    const auto invoices = *run_map(map, payload);
    ASSERT_EQ(invoices.size(), 1U);
    EXPECT_EQ(invoices[0], run_map_under(*official, map, payload));
    EXPECT_EQ(schema_faults("invoice", invoices[0]), "");
    EXPECT_EQ(query(invoices[0], "$sum(lines.amount) = totals.lines and $sum(taxes.amount) = totals.tax"),
              "true");
    ++count;
  }
  EXPECT_GT(count, 10U);
}

}  // namespace
}  // namespace waybill::testing
