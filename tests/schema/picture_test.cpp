#include "base/files.hpp"
#include "schema/types.hpp"
#include "schema/yaml.hpp"
#include "support/checks.hpp"
#include "support/process.hpp"

namespace wobble::testing {
namespace {

TEST(Picture, AFlawIsOneWarningWhereTheFileIsFirstNamed) {
  const ScratchFolder folder;
  ASSERT_EQ(
      run({"/usr/bin/python3", "-c", "from PIL import Image; Image.new('RGB', (8, 8)).save('a.jpg')"}, folder.path())
          .status,
      0);
  std::string jpeg = read_file(folder / "a.jpg");
  folder.write("stray.jpg", jpeg.insert(jpeg.size() - 2, 20, 'x'));

  Document document;
  Diagnostics diagnostics;
  Reader reader(diagnostics);
  const Source& source = document.add({"s.yaml", "- a.jpg\n- stray.jpg\n- ./stray.jpg", folder.path()});
  for (const Node* name : parse_yaml(source, document, diagnostics).children) {
    EXPECT_NE(types::picture().read(*name, reader), nullptr);
  }
  reader.finish();
  ASSERT_EQ(diagnostics.warnings().size(), 1U);
  EXPECT_TRUE(contains(diagnostics.warnings()[0], "s.yaml:2:3: warning: "));
  EXPECT_TRUE(contains(diagnostics.warnings()[0], "stray.jpg' has stray bytes"));
}

}  // namespace
}  // namespace wobble::testing
