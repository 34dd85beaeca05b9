#include <gmock/gmock.h>

#include "config/home.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "syntax/json/json.hpp"

namespace waybill::config {
namespace {

using ::testing::HasSubstr;
using testing::must;
using testing::replaced;

const char* const settings = R"([identity]
x12 = [{ qualifier = "ZZ", id = "NORTHWIND" }]
[queues.orders]
lease_seconds = 5
)";

const char* const partner = R"(name = "Café Acme"
[identity]
x12 = [{ qualifier = "ZZ", id = "ACME" }]
[[inbound]]
type = "x12/004010/850"
map = "maps/order.jsonata"
message = "order"
queue = "orders"
[values]
"é" = { rate = 1_000.10, codes = ["a", 2] }
)";

class HomeFolder : public ::testing::Test {
 protected:
  HomeFolder() {
    folder.file("gateway.toml", settings);
    folder.file("partners/acme.toml", partner);
    folder.file("maps/order.jsonata", "BEG");
  }

  testing::TemporaryFolder folder;
};

TEST_F(HomeFolder, DefaultsAreSafe) {
  const auto home = must(load_home(folder.path()));
  EXPECT_EQ(home->settings.partner_endpoint.address, "127.0.0.1");
  EXPECT_EQ(home->settings.api_endpoint.address, "127.0.0.1");
  EXPECT_EQ(home->settings.queues.at("orders").lease, std::chrono::seconds{5});
  EXPECT_EQ(must(home->partner("acme"))->routes.at("x12/004010/850").queue, "orders");
}

TEST_F(HomeFolder, FileAsPeopleSaveItGivesTheSameAsACleanOne) {
  std::string typed = "\xEF\xBB\xBF";
  for (const char letter :
       replaced(replaced(partner, "\"ACME\"", "\"ACME     \""), "[[inbound]]", "[inbound]")) {
    typed += letter == '\n' ? std::string{"\r\n"} : std::string{letter};
  }
  folder.file("partners/acme.toml", typed);
  folder.file("partners/.#acme.toml", "an editor's lock");
  folder.file("partners/acme.toml~", "an editor's backup");
  const auto home = must(load_home(folder.path()));
  const Partner& acme = *must(home->partner("acme"));
  EXPECT_EQ(acme.profile.sender.x12.at(0).id, "ACME");
  EXPECT_EQ(acme.routes.size(), 1U);
  EXPECT_EQ(
      json::to_string(acme.tree),
      R"({"id":"acme","name":"Café Acme","test":false,"values":{"é":{"codes":["a",2],"rate":1000.1}}})");
}

TEST_F(HomeFolder, EachMistakeIsNamedWithItsFileAndLine) {
  struct Case {
    std::string file, from, to, wanted;
  };
  const std::string acme = "partners/acme.toml";
  const std::vector<Case> cases{
      {"gateway.toml", "= 5", "= \"5\"", "gateway.toml:4: lease_seconds must be a whole number from 1"},
      {"gateway.toml", "= 5", "= 0", "gateway.toml:4: lease_seconds must be"},
      {"gateway.toml", "= 5", "=", "gateway.toml:4:"},
      {"gateway.toml", "[queues.", "[queue.",
       R"(gateway.toml:3: unknown key "queue"; did you mean "queues"?)"},
      {"gateway.toml", "orders]", "replies]", "gateway.toml:3: the gateway makes the queue"},
      {"gateway.toml", "orders]", "\"a/b\"]", "gateway.toml:3: a queue's name is"},
      {"gateway.toml", "[queues", "[listen.api]\naddress = \"localhost\"\n[queues",
       "gateway.toml:4: \"localhost\" is not"},
      {"gateway.toml", "[identity]", std::string{"[\0i\0", 4}, "save it as UTF-8"},
      {"gateway.toml", "x12 =", "# x12 =", "acme.toml:5: every x12/004010/850 would be refused"},
      {acme, "\"ACME\"", "123456", "acme.toml:3: id must be text, in quotes"},
      {acme, "\"ACME\"", "\"SIXTEEN-LETTERS!\"", "acme.toml:3: an x12 id has at most 15"},
      {acme, "qualifier = \"ZZ\", ", "", "acme.toml:3: qualifier is missing"},
      {acme, "850", "805", "acme.toml:5: "},
      {acme, "order.jsonata", "none.jsonata", "acme.toml:6: cannot use this map"},
      {acme, "\"orders\"", "\"order\"",
       R"(acme.toml:8: gateway.toml has no [queues.order]; did you mean "orders"?)"},
      {acme, "message =", "# message =", "acme.toml:4: message is missing"},
      {acme, "[values]", "schema = \"none.xsd\"\n[values]", "acme.toml:9: cannot use this schema"},
      {acme, "[values]", "guide = \"maps/order.jsonata\"\n[values]", "acme.toml:9: cannot use this guide"},
      {acme, "[values]", "definition = \"edifact/D96A/ORDERS\"\n[values]",
       "acme.toml:5: \"x12/004010/850\" cannot be read as"},
      {acme, "[values]", "[[inbound.waivers]]\nrule = \"element-lung\"\nreason = \"r\"\n[values]",
       "element-long"},
      {acme, "[values]", "[[waivers]]\nrule = \"sender-id\"\nreason = \"r\"\n[values]", "acme.toml:10: "},
      {acme, "[identity]", "test = \"no\"\n[identity]", "acme.toml:2: test must be true or false"},
      {acme, "[identity]", "charset = \"KLINGON\"\n[identity]", "acme.toml:2: "},
      {acme, "[identity]", "transports = [\"fax\"]\n[identity]", "acme.toml:2: unknown transport"},
  };
  for (const auto& [file, from, to, wanted] : cases) {
    const std::string good = testing::read(folder.path() / file);
    folder.file(file, replaced(good, from, to));
    const auto home = load_home(folder.path());
    EXPECT_THAT(home ? "no mistake" : home.error().message, HasSubstr(wanted)) << to;
    folder.file(file, good);
  }
}

TEST_F(HomeFolder, TwoPartnersCannotOwnOneId) {
  folder.file("partners/twin.toml", partner);
  EXPECT_THAT(load_home(folder.path()).error().message,
              HasSubstr("twin.toml:3: the x12 id ACME already belongs to the partner acme"));
}

}  // namespace
}  // namespace waybill::config
