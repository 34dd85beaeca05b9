#include "import_support.hpp"

#include <zip.h>

namespace waybill::standards::import {

using testing::must;

Files un_directory() {
  return {{"msg", R"(                 UN/EDIFACT

     UNITED NATIONS STANDARD MESSAGE (UNSM)

         Parcel notice
            message

                 Message Type : PARCEL
                 Version      : D
                 Release      : 77A

0010   UNH, Message header
       Prose that names Segment group 1 and is no row.

Pos    Tag Name                          S   R

0010   UNH Header                        M   1
0020   BGM Start                         M   1
0030 + DTM A name so long that it takes
           another line                  C   5

0040       ----- Segment group 1 ------- M   99------+
0050   PAK Parcel                        M   1       |
                                                     |
0060 X     ----- Segment group 2 ------- C   9------+|
0070   RFF Segment group reference       M   1      ||
0080   DTM Date                          C   1------++
0090   UNS Section                       M   1
0100   UNT Trailer                       M   1
)"},
          {"seg", R"(2.   Segment specifications

       BGM  START

       Function: To start.

010    1004 NUMBER                       C    1 an..35

*      DTM  DATE

     | Function: To date.

010    C507 DATE                         M    1
       2005  Kind of date                M      an..3
       2380  Date                        C      an..35
       2379  Form of date                C      an..3

       PAK  PARCEL

       Function: To describe a parcel of up to
                 1000 pieces.

010    7001 SIZE                         M    1 a1
020  + 7002 WEIGHT, WITH A NAME THAT
            RUNS ON                      C    3 n..5

       RFF  REFERENCE

       Function: To refer.

010    C506 REFERENCE                    M    1
       1153  Kind of reference           M      an..3
       1154  Sender's reference          C      an..35
)"},
          {"codes", R"(     1153  Kind of reference

     Desc: What is referred to.

     Repr: an..3

     ON    Order, with a name that runs on to
           A second line
              AN order.

X    IV    Invoice

*    7001  Size

     Desc: How large.

     Repr: a1

     Note: S and L are
           A choice.

     S     Small
     L     Large
)"}};
}

std::string sef_file() {
  return R"(.VER 1.5
.INI
PARCEL,,004 010,X,X12-4010,Parcels
.PRIVATE SOMEONE
anything at all
.PUBLIC
.SETS
777=^[ST,M][BPK*1,M]+20[.REF@7,,>1]^{PK:200+5[PK,M]{:>1[.REF][PK,,2]}[LS]{:9[PK]}[LE]}[SE,M]
.SEGS
BPK=[353,M][324][1250][1251]+P0304,.#..
LE=[447,M]
LS=[447,M]
PK=[C001]{2[353]{2[127]}}+R0102C0203
REF=[353,M][127]
.COMS
C001=[353,M][127],.#
.ELMS
127=AN,1,30
324=AN,1,22
353=ID,2,2
447=AN,1,0
1250=ID,2,3
1251=AN,1,35
.CODES
353=08:11,AY:BA,PO%[08{}]+777/2///1
)";
}

Files pyx12_maps() {
  return {{"777.xml", R"(<?xml version="1.0"?>
<transaction xid="777">
<loop xid="ST_LOOP" usage="R" repeat="&gt;1">
 <segment xid="ST" usage="R">
  <element xid="ST01" data_ele="98" usage="R" seq="01"><valid_codes><code>777</code></valid_codes></element>
  <element xid="ST03" data_ele="127" usage="R" seq="02"><valid_codes><code>005010X777A1</code></valid_codes></element>
 </segment>
 <loop xid="HEADER" type="wrapper" usage="R">
  <segment xid="BHT"><name>Start</name><usage>R</usage><max_use>1</max_use>
   <element><data_ele>127</data_ele><name>Sender's Number</name><usage>R</usage><seq>01</seq></element>
   <composite data_ele="C040" usage="N" seq="02"/>
  </segment>
 </loop>
 <loop xid="2000A" usage="R" repeat="1" name="Depot">
  <segment xid="HL" usage="R">
   <element data_ele="127" usage="R" seq="01"/><element data_ele="127" usage="N" seq="02"/>
   <element data_ele="98" usage="R" seq="03"><valid_codes><code>20</code></valid_codes></element>
  </segment>
  <segment xid="REF" usage="R" max_use="1"><syntax>R0102</syntax>
   <element data_ele="98" usage="R" seq="01"><valid_codes><code>EI</code><code>SY</code></valid_codes></element>
   <element data_ele="156" usage="S" seq="02"><valid_codes external="states"/></element>
  </segment>
  <segment xid="REF" usage="S" max_use="2"><syntax>R0102</syntax>
   <element data_ele="98" usage="R" seq="01"><valid_codes><code>PO</code></valid_codes></element>
   <element data_ele="156" usage="N" seq="02"/>
  </segment>
  <loop xid="2000B" usage="S" repeat="5" name="Parcel">
   <segment xid="HL" usage="R">
    <element data_ele="127" usage="R" seq="01"/><element data_ele="127" usage="R" seq="02"/>
    <element data_ele="98" usage="R" seq="03"><valid_codes><code>22</code></valid_codes></element>
   </segment>
  </loop>
 </loop>
 <segment xid="SE" usage="R"><element data_ele="127" usage="R" seq="01"/></segment>
</loop>
</transaction>
)"},
          {"dataele.xml", R"(<data_elements>
<data_ele ele_num="98" data_type="ID" min_len="2" max_len="3" name="Kind"/>
<data_ele ele_num="127" data_type="AN" min_len="1" max_len="50" name="Number"/>
<data_ele ele_num="156" data_type="ID" min_len="2" max_len="2" name="State"/>
</data_elements>)"},
          {"codes.xml",
           "<codesets><codeset><id>states</id><version><code>AK</code><code>AL</code></version></codeset></"
           "codesets>"}};
}

std::string zipped(const Files& files) {
  const testing::TemporaryFolder folder;
  const std::string path = folder.path() / "made.zip";
  zip_t* const archive = zip_open(path.c_str(), ZIP_CREATE, nullptr);
  for (const auto& [name, bytes] : files) {
    const auto index =
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
  }
  EXPECT_EQ(zip_close(archive), 0);
  return testing::read(path);
}

Result<Conversion> convert_files(const Files& files, const Options& options) {
  const testing::TemporaryFolder folder;
  for (const auto& [name, bytes] : files) folder.file(name, bytes);
  return convert({folder.path()}, options);
}

std::string text_of(const Files& files, const Options& options) {
  const Result<Conversion> conversion = convert_files(files, options);
  if (!conversion) return "error: " + conversion.error().message;
  EXPECT_EQ(conversion->definitions.size(), 1U);
  const Definition& definition = conversion->definitions.front();
  EXPECT_NE(must(catalog_of(*conversion).find(definition.name)), nullptr);
  return definition.name + '\n' + definition.text.substr(definition.text.find('\n') + 1);
}

Catalog catalog_of(const Conversion& conversion) {
  return Catalog{[&](std::string_view path) -> std::optional<std::string> {
    for (const Definition& definition : conversion.definitions) {
      if (path == definition.name + ".def") return definition.text;
    }
    return std::nullopt;
  }};
}

}  // namespace waybill::standards::import
