#include "system/client.hpp"

#include <arpa/inet.h>
#include <curl/curl.h>

#include <array>

#include "support/expect.hpp"
#include "syntax/json/json.hpp"

namespace waybill::testing {

Json::Json(std::string_view text)
    : arena_{std::make_shared<document::Arena>()}, value_{must(json::parse(text, *arena_))} {}

std::vector<Json> Json::items() const {
  std::vector<Json> all;
  if (!value_.is(document::Kind::array)) return all;
  for (const document::Value item : value_.items()) all.push_back({arena_, item});
  return all;
}

std::string Json::text() const {
  if (!value_.exists()) return {};
  return value_.is(document::Kind::string) ? std::string{value_.as_string()} : json::to_string(value_);
}

std::vector<std::string> Json::each(std::string_view name) const {
  std::vector<std::string> all;
  for (const Json& item : items()) all.push_back(item[name].text());
  return all;
}

Answer Client::request(const std::string& method, const std::string& target,
                       std::optional<std::string_view> body, const std::vector<std::string>& headers) const {
  thread_local const std::unique_ptr<CURL, void (*)(CURL*)> handle{curl_easy_init(), curl_easy_cleanup};
  CURL* const curl = handle.get();
  curl_easy_reset(curl);
  curl_slist* fields = nullptr;
  for (const std::string& header : headers) fields = curl_slist_append(fields, header.c_str());
  if (!token.empty()) fields = curl_slist_append(fields, ("Authorization: Bearer " + token).c_str());

  Answer answer;
  const curl_write_callback keep = [](char* bytes, std::size_t, std::size_t count, void* into) {
    static_cast<std::string*>(into)->append(bytes, count);
    return count;
  };
  curl_easy_setopt(curl, CURLOPT_URL, ("http://127.0.0.1:" + std::to_string(port) + target).c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, fields);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &answer.body);
  if (body) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body->begin());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
  }
  if (curl_easy_perform(curl) == CURLE_OK) {
    const char* type = nullptr;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &answer.status);
    curl_easy_getinfo(curl, CURLINFO_CONTENT_TYPE, &type);
    answer.content_type = type != nullptr ? type : "";
  }
  curl_slist_free_all(fields);
  return answer;
}

RawConnection::RawConnection(int port) : socket_{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
  const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  if (::connect(socket_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    throw std::runtime_error{system_error("cannot connect").message};
  }
}

void RawConnection::send(std::string_view bytes) const {
  if (!socket_.write(bytes)) throw std::runtime_error{system_error("cannot send").message};
}

void RawConnection::end_sending() const { ::shutdown(socket_.number(), SHUT_WR); }

std::string RawConnection::read_through(std::string_view ending) const {
  std::string all;
  std::array<char, 4096> piece{};
  while (ending.empty() || all.find(ending) == std::string::npos) {
    const ssize_t count = ::read(socket_.number(), piece.data(), piece.size());
    if (count <= 0) break;
    all.append(piece.data(), static_cast<std::size_t>(count));
  }
  return all;
}

}  // namespace waybill::testing
