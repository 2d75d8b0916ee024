// Spoilt input ends in an answer or a clear error, and never in a crash.
#include "analysis/cuda/Ptx.h"
#include "driver/JsonFile.h"
#include "driver/Paths.h"
#include "driver/flags/build-files/BuildFiles.h"
#include "driver/project/Baseline.h"
#include "driver/project/GitChanges.h"
#include "driver/project/Project.h"
#include "driver/project/Suppressions.h"
#include "runtime-verify/Verdicts.h"
#include "tests/driver/QuickLint.h"
#include "tests/support/Inputs.h"
#include "tests/support/Mangler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint::test {
namespace {

using testing::AnyOf;

/// Each test also requires some rounds to be accepted and some refused, or it would prove little.
class Fuzz : public Scratch {
protected:
  void TearDown() override {
    EXPECT_GT(accepted_, 0);
    EXPECT_GT(refused_, 0);
    Scratch::TearDown();
  }
  void count(bool isAccepted) { ++(isAccepted ? accepted_ : refused_); }
  /// An error must start with `start`, and say more.
  void count(llvm::Error error, const std::string& start = "") {
    count(!error);
    if (!error) return;
    const std::string message = toString(std::move(error));
    EXPECT_THAT(message, testing::StartsWith(start));
    EXPECT_GT(message.size(), start.size());
  }
  void count(const Outcome& outcome) {
    count(outcome.status != 2);
    EXPECT_THAT(outcome.err, Not(HasSubstr("crashed on")));
    if (outcome.status == 2) EXPECT_THAT(outcome.err, HasSubstr("error: "));
  }

  Mangler mangler;

private:
  int accepted_ = 0, refused_ = 0;
};

TEST_F(Fuzz, FlagsAndOptionsFiles) {
  const std::string flags =
      R"(-Iinc -isystem sys -DA=1,B="x,y" -U C -std=c++17 -arch=sm_80 -code=sm_80,compute_80 )"
      R"(-gencode arch=compute_90,code=[sm_90a,compute_90] --offload-arch=sm_75 -x cu -rdc=true )"
      R"(-Xcompiler "-fopenmp,-DH" -include pre.h --default-stream per-thread -L lib -lm x.o )";
  for (unsigned round = 0; round < Mangler::rounds(1500); ++round) {
    const std::array words{" @more ",
                           " -optf more ",
                           " -Xcompiler ",
                           " -ccbin=evil ",
                           " -arch=",
                           "sm_",
                           "99999999999",
                           "=",
                           ",",
                           "\"",
                           "'",
                           "\\",
                           "[",
                           " -",
                           " ",
                           "$(evil)",
                           "\n"};
    write("more", mangler.mangled(flags, words));
    BuildFlags read;
    count(read.add(splitArguments(mangler.mangled(flags + "@more", words)), folder,
                   BuildFlags::Source::File));
    for (const std::string& passed : read.nvcc)
      ASSERT_THAT(passed, Not(AnyOf(HasSubstr("$("), testing::StartsWith("--compiler-bindir"))));
  }
}

TEST_F(Fuzz, CompilationDatabases) {
  const llvm::json::Value good = cantFail(llvm::json::parse(
      R"([{"directory": ".", "file": "t.cu", "command": "ccache nvcc -Iinc -DA=1 -c t.cu"},
          {"directory": "/", "file": "u.cpp", "arguments": ["g++", "-DB", "u.cpp"]}])"));
  for (unsigned round = 0; round < Mangler::rounds(500); ++round) {
    write("compile_commands.json", prettyJson(mangler.mangled(good)));
    count(cantFail(Project::open({.cudaPath = "none"}, {}))->jobFor("t.cu").takeError());
  }
}

TEST_F(Fuzz, Configuration) {
  const char* good = R"(version: 1
checks: [-status, unchecked-api]
severities:
  out-of-*: warning
exclude:
  - "third_party/**/[a-c]*.cu"
  - '!kept/'
flags: |
  -Iinc -DA="b c"
gpu: sm_90
check-macro: CHECK
report-release-calls: true
)";
  for (unsigned round = 0; round < Mangler::rounds(2000); ++round) {
    const std::string path =
        write(joinPath(folder, kConfigurationName),
              mangler.mangled(std::string(good),
                              {"[",  "]",   "{",  "}",     ": ",    "- ",   "? ", "\n",  "\t",
                               "  ", "&a ", "*a", "!!",    "\"",    "'",    "\\", "\\x", "\\U",
                               "|",  ">",   "#",  "---\n", "...\n", "%TAG", "**", ","}));
    llvm::Expected<Configuration> read = loadConfiguration(path);
    if (read) read->excluded.excludesFile(joinPath(folder, "third_party/a/b.cu"));
    count(read.takeError(), path + ":");
  }
}

TEST_F(Fuzz, CheckLists) {
  for (unsigned round = 0; round < Mangler::rounds(2000); ++round) {
    llvm::StringSet<> checks;
    count(selectChecks(mangler.mangled("-*,kernel, -out-of-*,cudalint-data-race",
                                       {",", "-", "*", "?", "[", "]", "[z-a]", "{", "\\", " "}),
                       checks));
    for (const llvm::StringRef name : checks.keys())
      ASSERT_THAT(cantFail(checksNamed(name)), ElementsAre(name));
  }
}

TEST_F(Fuzz, Suppressions) {
  const char* good =
      "a; // NOLINT(data-*)\n// NOLINTNEXTLINE\nb;\n// NOLINTBEGIN(x, data-race)\nc;\n"
      "// NOLINTEND(x, data-race)\n";
  for (unsigned round = 0; round < Mangler::rounds(2000); ++round) {
    const std::string text = mangler.mangled(
        good, {"NOLINT", "BEGIN", "END", "(", ")", "*", "[", "\\", ",", "\n", "\r"});
    const Suppressions suppressions(text);
    count(suppressions.covers("data-race", 5));
    ASSERT_FALSE(suppressions.covers("data-race", llvm::count(text, '\n') + 3)) << text;
  }
}

TEST_F(Fuzz, Baselines) {
  const std::vector<Finding> findings{{.check = "data-race", .location = {folder + "/t.cu", 1, 1}},
                                      {.check = "device-id", .location = {folder + "/t.cu", 2, 1}}};
  cantFail(writeBaseline("good.json", findings, [](auto&&...) { return true; }));
  const llvm::json::Value good = cantFail(readJson("good.json"));
  for (unsigned round = 0; round < Mangler::rounds(1000); ++round) {
    write("b.json", round % 2 == 0
                        ? prettyJson(mangler.mangled(good))
                        : mangler.mangled(prettyJson(good), {"[", "{", "\"", "\\u", "1e999"}));
    std::vector<Finding> left = findings;
    llvm::Expected<Baseline> baseline = Baseline::read("b.json");
    if (baseline) EXPECT_LE(baseline->removeFrom(left), findings.size());
    count(baseline.takeError(), "b.json:");
  }
}

TEST_F(Fuzz, BundlesAndTheirResults) {
  lintText(std::string(kFaulty) + "void f(int* p) { printf(\"%d\", 0.5); cudaMalloc(&p, 4); }\n",
           {"--checks=*", "--bundle=bundle"});
  const llvm::json::Value manifest = cantFail(readJson("bundle/manifest.json"));
  std::vector<llvm::json::Value> records;
  for (const std::string& path : filesUnder(sourcePath("tests/runtime-verify/records")).files) {
    records.push_back(cantFail(readJson(path)));
    (*records.back().getAsObject())["id"] = *manifest.getAsObject()->get("id");
  }
  for (unsigned round = 0; round < Mangler::rounds(1000); ++round) {
    const llvm::json::Value& record = records[mangler.below(records.size())];
    write("bundle/manifest.json",
          prettyJson(round % 2 == 0 ? mangler.mangled(manifest) : manifest));
    write("bundle/results/results.json",
          prettyJson(round % 4 != 0 ? mangler.mangled(record) : record));
    count(cudalint({"verdicts", "bundle",
                    std::array{"--format=text", "--format=json", "--format=sarif",
                               "--format=github"}[mangler.below(4)]}));
  }
}

TEST_F(Fuzz, SanitizerLogs) {
  const char* good = R"(========= COMPUTE-SANITIZER
========= Invalid __global__ write of size 4 bytes
=========     at k(int *, int)+0x1f0 in t.cu:3
=========     by thread (10,0,0) in block (0,0,0)
=========
========= Error: Race reported between Write access at k(int *)+0x70 in t.cu:5
=========     and Read access at k(int *)+0x90 in t.cu:6 [256 hazards]
========= ERROR SUMMARY: 2 errors
)";
  const Manifest manifest{.files = {{"t.cu", joinPath(folder, write("t.cu", kFaulty))}}};
  for (unsigned round = 0; round < Mangler::rounds(1000); ++round) {
    std::vector<Finding> findings;
    mergeSanitizerLog(
        manifest, round % 2 == 0 ? "memcheck" : "racecheck",
        mangler.mangled(good, {"========= ", "\n", " in t.cu:", "0", "99999999999", " at ", ":"}),
        findings);
    count(!findings.empty());
    for (const Finding& finding : findings) ASSERT_THAT(finding.message, Not(IsEmpty()));
  }
}

TEST_F(Fuzz, Source) {
  const std::vector<std::string> inputs = inputsEndingIn(".cu");
  // The ';' below lets all rounds share one preamble, which makes them quick.
  Preambles preambles;
  const std::unique_ptr<Project> project = cantFail(Project::open({.cudaPath = "none"}, {}));
  const Job job = cantFail(project->jobFor("t.cu"));
  for (unsigned round = 0; round < Mangler::rounds(60); ++round) {
    const std::string text = mangler.mangled(
        contentOf(sourcePath("test-inputs/" + inputs[mangler.below(inputs.size())])),
        {"{",
         "}",
         "(",
         ")",
         ";",
         "<<<",
         ">>>",
         "*",
         "&",
         "-",
         "0",
         "9999999999",
         " / 0",
         " << 70",
         "[0]",
         "\"",
         "/*",
         "\n#if 0\n",
         "__syncthreads();",
         "return;",
         "break;",
         "for (;;)",
         "template <class T> ",
         "__shared__ ",
         "threadIdx.x",
         "auto "});
    const FileReport report = project->analyse(job, {{job.unit.path, ";\n" + text}}, &preambles);
    count(report.errors.empty());
    for (const Note& error : report.errors)
      EXPECT_THAT(error.message, Not(HasSubstr("crashed on"))) << text;
  }
}

TEST_F(Fuzz, PtxStatements) {
  const std::array statements{
      "{ .reg .pred p; setp.lt.s32 p, %1, 16; @p ld.shared.v2.u32 {%0, t}, [%2+8]; }",
      "cp.async.cg.shared.global [%2], [%2], 16, %1; cp.async.commit_group; cp.async.wait_group 1;",
      "mbarrier.init.shared.b64 [%2], 32; W: mbarrier.try_wait.parity.shared.b64 p, [%2], %1;",
      "shfl.up.sync.b32 %0|p, %1, 1, 0, -1; @!p selp.b32 %0, %1, 0, p; bar.sync 1, 64;",
      "ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, a, b, c}, [%2]; atom.add.u32 %0, [%2], 1;",
      "cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [%2], [%2], 64, [%2];"};
  const std::array words{
      ";",   ",",     "{",   "}",       "[",     "]",  "|",  "@",
      "!",   ".",     ":",   " ",       "%0",    "%2", "-1", "99999999999999999999",
      ".v8", ".b128", ".b0", ".tensor", "bra W;"};
  constexpr unsigned kStatementsPerFile = 50;
  for (unsigned round = 0; round < Mangler::rounds(12); ++round) {
    std::string text;
    for (unsigned i = 0; i < kStatementsPerFile; ++i) {
      std::string ptx = mangler.mangled(statements[mangler.below(statements.size())], words);
      count(decodePtx(ptx).has_value());
      std::erase_if(ptx, [](char c) { return !llvm::isPrint(c) || c == '"' || c == '\\'; });
      text += "__global__ void k" + std::to_string(i) + "(int* a) { __shared__ int s[64]; asm(\"" +
              ptx + "\" : \"=r\"(a[0]) : \"r\"(threadIdx.x), \"l\"(s + threadIdx.x)); }\n";
    }
    EXPECT_THAT(quickLint({write("t.cu", text)}).err, Not(HasSubstr("crashed on"))) << text;
  }
}

TEST_F(Fuzz, BuildFiles) {
  const std::array files{
      std::pair("CMakeLists.txt",
                "set(DIR inc)\nlist(APPEND DIR ${CMAKE_CURRENT_SOURCE_DIR}/inc)\nif(X)\n"
                "add_definitions(-DA=1)\nendif()\nadd_library(t t.cu) # a comment\n"
                "target_include_directories(t PRIVATE \"${DIR}\" $<BUILD_INTERFACE:inc>)\n"),
      std::pair("Makefile", "D := inc\nF = -I$(D) \\\n -DA=1\nifeq ($(X),1)\nF += -DB\nendif\n"
                            "include Makefile\nt.o: t.cu\n\tnvcc $(F) -c $<\n"),
      std::pair("setup.py",
                "setup(ext_modules=[CUDAExtension('t', ['t.cu'], include_dirs=['inc'],"
                " define_macros=[('A', None)], extra_compile_args={'nvcc': ['-DB']})])"),
      std::pair("t.vcxproj", "<CudaCompile Include=\"t.cu\"/><AdditionalIncludeDirectories>inc;"
                             "%(Other)</AdditionalIncludeDirectories><PreprocessorDefinitions>A;B=1"
                             "</PreprocessorDefinitions>")};
  const std::array words{"(",    ")",        "${",          "$(", "$<",           "}",
                         ">",    "<",        "[",           "]",  "\"",           "'",
                         "\\\n", "#",        "\n",          ";",  "${DIR}${DIR}", "$(F)$(F)",
                         "[[",   "\nelse\n", "\ndefine F\n"};
  write("inc/a.h", "");
  for (const auto& [name, text] : files) {
    for (unsigned round = 0; round < Mangler::rounds(400); ++round) {
      write(name, mangler.mangled(text, words));
      const BuildFlags flags =
          BuildFiles().flagsFor(canonicalPath(write("t.cu", "")), true, canonicalPath(folder));
      count(!flags.includes.empty());
      for (const BuildFlags::Folder& found : flags.includes)
        ASSERT_TRUE(llvm::sys::fs::is_directory(found.path)) << found.path;
    }
    ASSERT_FALSE(llvm::sys::fs::remove(name));
  }
}

/// A file's own text may look like the headers of the diff that it is in.
TEST_F(Fuzz, Diffs) {
  std::string text;
  for (int line = 0; line < 20; ++line) text += "int v" + std::to_string(line) + ";\n";
  const std::string file = canonicalPath(write("t.cu", text));
  for (const Arguments& words : {Arguments{"git", "init"}, Arguments{"git", "add", "t.cu"},
                                 Arguments{"git", "-c", "user.name=Test", "-c",
                                           "user.email=test@example.org", "commit", "-m", "Work"}})
    ASSERT_EQ(run(words).status, 0);
  for (unsigned round = 0; round < Mangler::rounds(60); ++round) {
    const std::string edited =
        round == 0
            ? text
            : mangler.mangled(text, {"\n@@ -1 +900,4 @@\n", "\n+++ b/u.cu\n", "\r", "\n", "@@"});
    write("t.cu", edited);
    GitChanges changes = cantFail(changesSince("HEAD", {file}));
    count(!changes.lines[file].empty());
    for (const auto& [first, last] : changes.lines[file])
      ASSERT_TRUE(1 <= first && first <= last && last <= llvm::count(edited, '\n') + 1U) << edited;
  }
}

} // namespace
} // namespace cudalint::test
