#include "repository/merkle_tree.hpp"

namespace waybill::repository {
namespace {

std::string hash(char kind, std::string_view bytes) {
  thread_local Sha256 digest;
  return digest.add({&kind, 1}).add(bytes).finish();
}

void join_last_two(std::string& subtrees) {
  const std::size_t left = subtrees.size() - 2 * MerkleTree::hash_bytes;
  subtrees.replace(left, std::string::npos, hash('\1', std::string_view{subtrees}.substr(left)));
}

}  // namespace

std::string MerkleTree::leaf_hash(std::string_view entry) { return hash('\0', entry); }

void MerkleTree::append(std::string_view leaf_hash) {
  subtrees_ += leaf_hash;
  for (std::uint64_t carry = size_++; carry % 2 == 1; carry /= 2) join_last_two(subtrees_);
}

std::string MerkleTree::root() const {
  if (size_ == 0) return Sha256{}.finish();
  std::string joined = subtrees_;
  while (joined.size() > hash_bytes) join_last_two(joined);
  return joined;
}

}  // namespace waybill::repository
