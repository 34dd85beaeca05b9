#include "system/gateway.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace waybill::testing {
namespace {

std::string output_of(const std::vector<std::string>& arguments) {
  const Outcome outcome = run_waybill(arguments);
  if (outcome.status != 0) throw std::runtime_error{outcome.err};
  return std::string{trimmed(outcome.out)};
}

/// Zero until the log has told it.
int port_in(const std::string& log, std::string_view audience) {
  const std::string announcement = fmt::format("serving {} at http://127.0.0.1:", audience);
  const std::size_t at = log.find(announcement);
  return at == std::string::npos || !log.ends_with('\n') ? 0
                                                         : std::stoi(log.substr(at + announcement.size()));
}

}  // namespace

std::string sample(std::string_view name) { return read(project_path("samples/documents") / name); }

std::string x12_orders(int control_number, const std::vector<std::string>& order_numbers) {
  std::string text = fmt::format(
      "ISA*00*          *00*          *ZZ*ACMERETAIL     *ZZ*NORTHWIND      "
      "*260302*0915*U*00401*{0:09}*0*P*>~"
      "GS*PO*ACMERETAIL*NORTHWIND*20260302*0915*{0}*X*004010~",
      control_number);
  int set = 0;
  for (const std::string& number : order_numbers) {
    text += fmt::format("ST*850*{0:04}~BEG*00*SA*{1}**20260302~PO1*1*3*EA*0.1**VP*NW-1~CTT*1~SE*5*{0:04}~",
                        ++set, number);
  }
  return text + fmt::format("GE*{0}*{1}~IEA*1*{1:09}~", set, control_number);
}

std::vector<std::string> order_numbers(int first, int count) {
  std::vector<std::string> numbers;
  for (int number = first; number < first + count; ++number) numbers.push_back(fmt::format("PO{}", number));
  return numbers;
}

Gateway::Gateway() {
  output_of({"init", "--samples", home()});
  partner.token = token("partner", "acme");
  app.token = token("app", "erp");
  auditor.token = token("auditor", "audit");
}

void Gateway::TearDown() {
  if (!server) return;
  if (server->running()) stop();
  const int status = server->wait().status;
  EXPECT_THAT(status, ::testing::AnyOf(0, 128 + SIGKILL));
  if (HasFailure()) fmt::print("The gateway's log:\n{}", server->err());
}

std::string Gateway::token(const std::string& role, const std::string& name,
                           const std::vector<std::string>& more) const {
  std::vector<std::string> arguments{"token", "create", "--home", home(), "--role", role, "--name", name};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return output_of(arguments);
}

void Gateway::edit(std::string_view file, std::string_view from, std::string_view to) const {
  const auto path = std::filesystem::path{home()} / file;
  write(path, replaced(read(path), from, to));
}

void Gateway::start(std::vector<std::string> launcher) {
  launcher.insert(launcher.end(),
                  {program_path(), "serve", "--home", home(), "--partner-port", "0", "--api-port", "0"});
  server = std::make_unique<Process>(launcher);
  if (!eventually([&] { return port_in(server->err(), "the API") != 0 || !server->running(); }) ||
      !server->running()) {
    throw std::runtime_error{"the gateway did not start: " + server->err()};
  }
  partner.port = port_in(server->err(), "partners");
  app.port = auditor.port = port_in(server->err(), "the API");
}

std::string Gateway::post(std::string_view document) const {
  const Answer answer = partner.post("/documents", document);
  if (answer.status != 202) throw std::runtime_error{"the post was refused: " + answer.body};
  return answer["id"].text();
}

Json Gateway::verdict(const std::string& id) const {
  Answer answer;
  EXPECT_TRUE(
      eventually([&] { return (answer = partner.get("/documents/" + id))["state"].text() != "received"; }));
  return Json{answer.body};
}

std::string Gateway::acknowledgement(const std::string& id) const {
  return partner.get("/mailbox/" + verdict(id)["acknowledgements"][0].text()).body;
}

std::vector<Json> Gateway::receive(const std::string& queue, std::size_t count) const {
  std::vector<Json> messages;
  while (messages.size() < count) {
    const Answer answer =
        app.post(fmt::format("/api/v1/queues/{}/receive?wait=60&max={}", queue, count - messages.size()));
    const auto more = answer["messages"].items();
    if (more.empty()) throw std::runtime_error{"no message came: " + answer.body};
    messages.insert(messages.end(), more.begin(), more.end());
  }
  return messages;
}

Answer Gateway::settle(const std::string& queue, const std::vector<Json>& messages,
                       const std::string& how) const {
  std::vector<std::string> receipts;
  receipts.reserve(messages.size());
  for (const Json& message : messages) receipts.push_back(message["receipt"].text());
  return app.post(fmt::format("/api/v1/queues/{}/{}", queue, how),
                  fmt::format(R"({{"receipts": ["{}"]}})", fmt::join(receipts, "\", \"")));
}

std::vector<std::string> Gateway::take(const std::string& queue, std::size_t count) const {
  std::vector<std::string> subjects;
  while (subjects.size() < count) {
    const auto messages = receive(queue, std::min<std::size_t>(count - subjects.size(), 1000));
    EXPECT_EQ(settle(queue, messages).status, 200);
    for (const Json& message : messages) subjects.push_back(message["body"]["subject"].text());
  }
  return subjects;
}

int Gateway::depth(const std::string& queue) const {
  for (const Json& status : app.get("/api/v1/queues")["queues"].items()) {
    if (status["name"].text() == queue) return std::stoi(status["depth"].text());
  }
  throw std::runtime_error{"no queue " + queue};
}

}  // namespace waybill::testing
