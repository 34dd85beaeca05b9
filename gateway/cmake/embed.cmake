# Writes the source file that waybill_embed() asks for.
set(rows "")
foreach(path IN LISTS PATHS)
  file(READ ${BASE}/${path} bytes HEX)
  file(SIZE ${BASE}/${path} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "      {\"${path}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.hpp\"
namespace ${NAMESPACE} {
EmbeddedFiles ${NAME}() {
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
}
")
