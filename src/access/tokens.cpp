#include "access/tokens.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/byte_source.hpp"
#include "base/crypto.hpp"
#include "base/durable_file.hpp"
#include "base/text.hpp"
#include "syntax/json/json.hpp"

namespace waybill::access {
namespace {

namespace fs = std::filesystem;
using document::Kind;

constexpr std::size_t id_digits = 12;

/// A token is 192 random bits, so a fast hash is as safe as a slow one.
std::string path_of(const fs::path& folder, std::string_view token) {
  thread_local Sha256 digest;
  return fmt::format("{}/{}.json", folder.native(), to_hex(digest.add(token).finish()));
}

std::string id_of(const fs::path& file) { return file.stem().native().substr(0, id_digits); }

Result<TokenRecord> read_record(const fs::path& file) {
  document::Arena arena;
  const auto parsed = json::parse(TRY(read_file(file)), arena);
  const document::Value root = parsed ? *parsed : document::Value{};
  const auto text = [](document::Value value) {
    return std::string{value.is(Kind::string) ? value.as_string() : ""};
  };
  const auto role = role_named(text(root["role"]));
  if (!role || !is_name(text(root["name"])) || !root["queues"].is(Kind::array)) {
    return Error{ErrorKind::unavailable, fmt::format("{} is not a token's record", file.native())};
  }
  TokenRecord record{id_of(file), {*role, text(root["name"])}, text(root["created"])};
  for (const auto queue : root["queues"].items()) record.principal.queues.push_back(text(queue));
  return record;
}

}  // namespace

Result<std::string> Tokens::create(const Principal& principal, Time now) const {
  std::string token = "wb_" + to_hex(random_bytes(24));
  std::string record;
  json::Writer out{record};
  out.begin_object().member("v", 1).member("role", name_of(principal.role)).member("name", principal.name);
  out.member("created", to_iso8601(now)).key("queues").begin_array();
  for (const std::string& queue : principal.queues) out.value(queue);
  out.end_array().end_object();
  TRY(write_file(path_of(folder_, token), record + '\n', Readers::owner));
  return token;
}

Result<std::vector<TokenRecord>> Tokens::list() const {
  std::vector<TokenRecord> records;
  for (const fs::path& file : TRY(files_in(folder_, ".json"))) records.push_back(TRY(read_record(file)));
  std::ranges::sort(records, {}, &TokenRecord::created);
  return records;
}

Result<> Tokens::revoke(std::string_view id) const {
  for (const fs::path& file : TRY(files_in(folder_, ".json"))) {
    if (id_of(file) == id) return remove_file(file);
  }
  return Error{ErrorKind::not_found,
               fmt::format("no token has the id \"{}\"; `waybill token list` shows them", id)};
}

Result<std::shared_ptr<const Principal>> Tokens::authenticate(std::string_view token) {
  const std::string file = path_of(folder_, token);
  struct stat status{};
  if (::stat(file.c_str(), &status) != 0) {
    if (errno == ENOENT) return nullptr;
    return system_error("cannot read the tokens");
  }
  const std::pair written{status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  const std::scoped_lock lock{mutex_};
  Cached& cached = cache_[file];
  if (!cached.principal || cached.written != written) {
    cached = {written, std::make_shared<const Principal>(TRY(read_record(file)).principal)};
  }
  return cached.principal;
}

}  // namespace waybill::access
