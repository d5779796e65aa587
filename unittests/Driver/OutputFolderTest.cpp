//===- OutputFolderTest.cpp - Updates that are cut short or that race -----===//

#include "goscript/Driver/OutputFolder.h"
#include "goscript/EmitTS/EmitTS.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "gtest/gtest.h"
#include <csignal>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace goscript;
namespace fs = llvm::sys::fs;

/// When this counts down to zero, a rename fails or the process is killed.
static int RenamesLeft = -1;
static bool KillAtZero = false;

// This takes the place of the C library's in the whole test program.
extern "C" int rename(const char *From, const char *To) {
  if (RenamesLeft < 0 || RenamesLeft-- > 0)
    return renameat(AT_FDCWD, From, AT_FDCWD, To);
  if (KillAtZero)
    raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

namespace {

const std::string Manifest = "@goscript/manifest.txt";

OutputFiles program(const std::string &Name) {
  return {{"main.mts", GeneratedNotice + Name},
          {"@goscript/same.ts", "same"},
          {"@goscript/m/a.gs.ts", Name},
          {"@goscript/m/b.gs.ts", Name},
          {"@goscript/" + Name + "/only.gs.ts", Name}};
}

class OutputFolderTest : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(fs::createUniqueDirectory("goscript-test", Folder));
  }
  void TearDown() override { (void)fs::remove_directories(Folder); }

  bool update(const std::string &Name) {
    return !llvm::errorToBool(updateOutputFolder(Folder, program(Name)));
  }

  /// Runs \p Body in a process of its own.
  static pid_t start(llvm::function_ref<bool()> Body) {
    pid_t Child = fork();
    if (!Child)
      _exit(!Body());
    return Child;
  }

  static int finish(pid_t Child) {
    int Status = 0;
    waitpid(Child, &Status, 0);
    return Status;
  }

  /// The files in the folder. An empty folder counts as a file.
  OutputFiles contents() {
    OutputFiles Files;
    std::error_code Code;
    for (fs::recursive_directory_iterator It(Folder, Code), End; It != End;
         It.increment(Code)) {
      std::string Name = It->path().substr(Folder.size() + 1);
      if (auto Buffer = llvm::MemoryBuffer::getFile(It->path()))
        Files[Name] = (*Buffer)->getBuffer();
      else if (fs::directory_iterator(It->path(), Code) ==
               fs::directory_iterator())
        Files[Name + "/"];
    }
    return Files;
  }

  llvm::SmallString<128> Folder;
};

TEST_F(OutputFolderTest, FailureAtAnyStepChangesNothing) {
  ASSERT_TRUE(update("old"));
  OutputFiles Before = contents();
  int Step = 0;
  for (; RenamesLeft = Step, !update("new"); ++Step)
    ASSERT_EQ(contents(), Before) << "at step " << Step;
  RenamesLeft = -1;
  EXPECT_GT(Step, 8);
}

TEST_F(OutputFolderTest, KillAtAnyStepLeavesNoMix) {
  ASSERT_TRUE(update("third"));
  OutputFiles Third = contents(), Old = program("old"), New = program("new");
  int Step = 0;
  for (;; ++Step) {
    SCOPED_TRACE(Step);
    ASSERT_TRUE(update("old"));
    if (!finish(start([&] {
          RenamesLeft = Step;
          KillAtZero = true;
          return update("new");
        })))
      break;

    OutputFiles Left = contents();
    bool IsMarked = Left[Manifest].starts_with("# incomplete");
    std::erase_if(Left, [](const auto &File) {
      return File.first == Manifest || File.first.starts_with(".") ||
             File.first.ends_with("/");
    });
    EXPECT_TRUE(std::ranges::includes(Old, Left) ||
                std::ranges::includes(New, Left));
    EXPECT_TRUE(IsMarked || Left == Old);

    ASSERT_TRUE(update("third"));
    Left = contents();
    // A kill before the first rename can leave a new folder unrecorded.
    if (Step == 0)
      Left.erase("@goscript/new/");
    EXPECT_EQ(Left, Third);
  }
  EXPECT_GT(Step, 8);
}

TEST_F(OutputFolderTest, UpdatesWaitForEachOther) {
  std::vector<OutputFiles> Whole;
  std::vector<pid_t> Children;
  for (const char *Name : {"p", "q", "r"}) {
    ASSERT_TRUE(update(Name));
    Whole.push_back(contents());
  }
  for (const char *Name : {"p", "q", "r"})
    Children.push_back(start([&] {
      return llvm::all_of(llvm::seq(50), [&](int) { return update(Name); });
    }));
  for (pid_t Child : Children)
    EXPECT_EQ(finish(Child), 0);
  EXPECT_TRUE(llvm::is_contained(Whole, contents()));
}

} // namespace
