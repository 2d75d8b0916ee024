// Outsized input ends in an answer or a clear error: no crash, and no hang.
#include "driver/Paths.h"
#include "driver/project/Project.h"
#include "tests/support/Inputs.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <csignal>
#include <sys/stat.h>
#include <thread>

namespace cudalint::test {
namespace {

using testing::AnyOf;

std::string repeated(int count, llvm::StringRef pattern) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += replaced(replaced(pattern, "@+", std::to_string(i + 1)), "@", std::to_string(i));
  return text;
}

std::string launched(const std::string& body, const std::string& before = "") {
  return before + "\n__global__ void k(int* a) {\nint i = threadIdx.x;\n" + body +
         "\n}\nint main() { int* a; cudaMalloc(&a, 4 << 20); k<<<1, 32>>>(a); }\n";
}

struct Outsized {
  const char* name;
  std::string (*text)();
  const char* error = nullptr; ///< If it is to be refused.
};

const std::vector<Outsized> kOutsized{
    {"NestedBranches",
     [] { return launched(repeated(200, "if (i != @) {") + "a[i] = 1;" + repeated(200, "}")); }},
    {"NestedLoops",
     [] { return launched(repeated(40, "for (int j@ = 0; j@ < 2; ++j@)\n") + "a[i] = 1;"); }},
    {"ElseIfChain", [] { return launched(repeated(2000, "if (i == @) a[i] = @; else\n") + ";"); }},
    {"LongSum", [] { return launched("a[i" + repeated(4000, " + i") + "] = 1;"); }},
    {"DoublingTerm",
     [] { return launched(repeated(200, "i = i * i + (i ^ @);\n") + "a[i] = 1;"); }},
    {"UnrolledKernel",
     [] { return launched(repeated(3000, "a[i + 32 * @] = a[i + 32 * @+] + 1;\n")); }},
    {"GuardsOnALongChain",
     [] {
       return launched("int j = i;\n" +
                       repeated(1500, "j = (j * 3 + blockDim.x) % (50 + @); if (j == @) return;\n"
                                      "if (i <= 40 + @) a[i + @] = 1;\n"));
     }},
    {"ManyBarriers",
     [] {
       return launched(
           "__shared__ int s[32];\n" +
           repeated(500, "s[i] = @; __syncthreads(); a[i] = s[31 - i]; __syncthreads();\n"));
     }},
    {"Recursion",
     [] {
       return launched("a[f(i)] = 1;",
                       "__device__ int g(int);\n__device__ int f(int n) { return g(n) + g(n - 1) + "
                       "f(n + 1); }\n__device__ int g(int n) { return f(n) * f(n + 2); }");
     }},
    {"TreeOfCalls",
     [] {
       return launched(
           "a[f60(i)] = 1;",
           "__device__ int f0(int n) { return n; }\n" +
               repeated(60, "__device__ int f@+(int n) { return f@(n) + f@(n + 1); }\n"));
     }},
    {"ThousandLaunches",
     [] {
       return repeated(1000, "__global__ void k@(int* a) { a[threadIdx.x] = @; }\n") +
              "int main() { int* a; cudaMalloc(&a, 128);\n" +
              repeated(1000, "k@<<<1, 32>>>(a);\n") + "}";
     }},
    {"ThousandTemplates",
     [] {
       return repeated(1000,
                       "template <class T> __global__ void k@(T* a) { a[threadIdx.x] = @; }\n");
     }},
    {"HugeArrays",
     [] {
       return launched("big[i][i] = a[i];",
                       "__device__ char big[1 << 20][1 << 20];\nstruct Wide { int cells[1 << 28]; "
                       "} one, two;\nvoid copy() { one = two; Wide three = {}; one = three; }");
     }},
    {"DeepBrackets",
     [] { return launched("i = " + repeated(5000, "(") + "1" + repeated(5000, ")") + ";"); },
     "brackets nest more deeply"},
    {"EndlessTemplate",
     [] { return launched("", "template <int N> struct S : S<N + 1> {};\nS<0> s;"); },
     "recursive template instantiation"},
    {"IncludesItself", [] { return std::string("#include \"t.cu\"\n"); },
     "#include nested too deeply"},
};

class Capped : public Scratch, public testing::WithParamInterface<Outsized> {};

TEST_P(Capped, EndsWithinItsLimits) {
  constexpr unsigned kSeconds = 120;
  // The stack counts, and AddressSanitizer maps terabytes.
  constexpr unsigned kMebibytes = __has_feature(address_sanitizer) ? 0 : 2048;
  const std::string program = buildPath("bin/cudalint");
  const std::string file = write("t.cu", GetParam().text());
  const int status =
      llvm::sys::ExecuteAndWait(program, {program, file, "--format=short"}, std::nullopt,
                                {"", "out", "err"}, kSeconds, kMebibytes);
  if (GetParam().error == nullptr) {
    EXPECT_THAT(status, AnyOf(0, 1)) << contentOf("err");
  } else {
    EXPECT_EQ(status, 2);
    EXPECT_THAT(contentOf("err"), HasSubstr(GetParam().error));
  }
}

INSTANTIATE_TEST_SUITE_P(, Capped, testing::ValuesIn(kOutsized),
                         [](const auto& tested) { return tested.param.name; });

class Bottomless : public Scratch {};

TEST_F(Bottomless, Configuration) {
  for (const char* start : {"checks: ", "? ", "severities: {kernel: "}) {
    write(".cudalint.yaml", start + std::string(200'000, '['));
    EXPECT_THAT(lintText("").err, HasSubstr(".cudalint.yaml:1: ")) << start;
  }
}

TEST_F(Bottomless, Json) {
  write("deep.json", std::string(1'000'000, '['));
  for (const char* option : {"--baseline=deep.json", "-p=deep.json"})
    EXPECT_THAT(lintText("", {option}).err, HasSubstr("nests too deeply")) << option;
}

TEST_F(Bottomless, Flags) {
  EXPECT_EQ(lintText("", {"--", repeated(30'000, "-Xcompiler=") + "-DA"}).status, 0);
  for (int level = 0; level < 7; ++level)
    write("f" + std::to_string(level),
          replaced(repeated(30, "# "), "#", "@f" + std::to_string(level + 1)));
  write("f7", "-DA");
  EXPECT_THAT(lintText("", {"--", "@f0"}).err, HasSubstr("more than 1000 options files"));
}

TEST_F(Bottomless, Header) {
  ASSERT_EQ(mkfifo("pipe.h", S_IRWXU), 0);
  const Outcome outcome = lintText("#include \"pipe.h\"\n");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("error: 'pipe.h' not found"));
}

class Interrupted : public Scratch {};

TEST_F(Interrupted, AFixLeavesTheOldFileOrTheNew) {
  // A long comment makes the writing long enough to interrupt.
  const std::string before = kFaulty + ("// " + std::string(size_t(8) << 20, 'x') + "\n");
  const std::string after = replaced(before, "<=", "<");
  const std::string program = buildPath("bin/cudalint");
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const std::string name = "signal" + std::to_string(signal);
    const std::string file = write(name + "/t.cu", before);
    const llvm::sys::ProcessInfo process = llvm::sys::ExecuteNoWait(
        program, {program, file, "--fix", "--cuda-path=none"}, std::nullopt, {"", "", ""});
    ASSERT_NE(process.Pid, 0);
    auto isWriting = [&] {
      uint64_t size = 0;
      return filesUnder(joinPath(folder, name)).files.size() > 1 ||
             llvm::sys::fs::file_size(file, size) || size != before.size();
    };
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (!isWriting() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    EXPECT_TRUE(isWriting());
    kill(process.Pid, signal);
    llvm::sys::Wait(process, std::nullopt);
    const std::string left = contentOf(file);
    EXPECT_TRUE(left == before || left == after) << signal;
  }
}

} // namespace
} // namespace cudalint::test
