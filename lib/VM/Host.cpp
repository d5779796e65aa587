//===- Host.cpp - Intrinsics for files and the process --------------------===//
//
// Go's package syscall for js has the error numbers of Linux.
//
//===----------------------------------------------------------------------===//

#include "Natives.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include <climits>
#include <cmath>
#include <csignal>
#include <dirent.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;

using namespace goscript;
using namespace goscript::vm;
using llvm::sys::RetryAfterSignal;

namespace {

int64_t status(int64_t Result) { return Result < 0 ? -errno : Result; }

/// Calls the system with a path, unless a NUL would cut it short.
int64_t withPath(String Path, function_ref<int64_t(const char *)> Call) {
  return Path.ref().contains('\0') ? -EINVAL
                                   : status(Call(Path.ref().str().c_str()));
}

int64_t withPaths(String First, String Second,
                  int (*Call)(const char *, const char *)) {
  if (Second.ref().contains('\0'))
    return -EINVAL;
  return withPath(First, [&](const char *Path) {
    return Call(Path, Second.ref().str().c_str());
  });
}

int openFlags(int64_t Go) {
  constexpr std::pair<int, int> Flags[] = {
      {01, O_WRONLY},   {02, O_RDWR},         {0100, O_CREAT},
      {0200, O_EXCL},   {01000, O_TRUNC},     {02000, O_APPEND},
      {010000, O_SYNC}, {020000, O_DIRECTORY}};
  int Host = O_CLOEXEC;
  for (auto [Theirs, Ours] : Flags)
    if (Go & Theirs)
      Host |= Ours;
  return Host;
}

int64_t storeStat(int64_t Status, const struct stat &S, Slice Out) {
  if (Status < 0)
    return Status;
  auto Nanoseconds = [](timespec T) {
    return T.tv_sec * uint64_t(1000000000) + T.tv_nsec;
  };
  const uint64_t Fields[] = {S.st_dev,
                             S.st_ino,
                             S.st_mode,
                             S.st_nlink,
                             S.st_uid,
                             S.st_gid,
                             S.st_rdev,
                             uint64_t(S.st_size),
                             uint64_t(S.st_blksize),
                             uint64_t(S.st_blocks),
                             Nanoseconds(S.st_atim),
                             Nanoseconds(S.st_mtim),
                             Nanoseconds(S.st_ctim)};
  write(Out.Data, Fields);
  return 0;
}

Pair<Slice, int64_t> readDirectory(Machine &M, String Path) {
  std::vector<std::string> Names;
  int64_t Status = withPath(Path, [&](const char *Name) {
    DIR *Folder = opendir(Name);
    if (!Folder)
      return -1;
    while (dirent *Entry = readdir(Folder))
      if (StringRef Found = Entry->d_name; Found != "." && Found != "..")
        Names.emplace_back(Found);
    return closedir(Folder);
  });
  return {stringList(M, Names), Status};
}

timespec toTimespec(double Seconds) {
  double Whole = std::floor(Seconds);
  return {time_t(Whole), long((Seconds - Whole) * 1e9)};
}

void addDescriptorNatives(NativeList &Add) {
  Add("HostWrite", [](Machine &M, int64_t Fd, Slice Bytes, int64_t At) {
    return At < 0 ? M.writeTo(Fd, StringRef(Bytes.Data, Bytes.Len))
                  : status(pwrite(Fd, Bytes.Data, Bytes.Len, At));
  });
  Add("HostRead",
      [](Machine &M, int64_t Fd, Slice Bytes, int64_t At) -> int64_t {
        if ((Fd == 0 && M.Options.Transcript) || (At < 0 && M.waitsToRead(Fd)))
          return 0;
        return status(
            At < 0 ? RetryAfterSignal(-1, ::read, Fd, Bytes.Data, Bytes.Len)
                   : pread(Fd, Bytes.Data, Bytes.Len, At));
      });
  Add("HostOpen", [](Machine &M, String Path, int64_t Flags, uint32_t Mode) {
    int64_t Fd = withPath(Path, [&](const char *Name) {
      return open(Name, openFlags(Flags), Mode);
    });
    if (Fd >= 0)
      M.OpenFiles.insert(Fd);
    return Fd;
  });
  Add("HostClose", [](Machine &M, int64_t Fd) {
    // A run with a transcript does not own the standard streams.
    return M.OpenFiles.erase(Fd) || !M.Options.Transcript ? status(close(Fd))
                                                          : 0;
  });
  Add("HostSync", [](Machine &, int64_t Fd) { return status(fsync(Fd)); });
  Add("HostTruncate", [](Machine &, int64_t Fd, int64_t Size) {
    return status(ftruncate(Fd, Size));
  });
  Add("HostStatOpen", [](Machine &, int64_t Fd, Slice Out) {
    struct stat S;
    return storeStat(status(fstat(Fd, &S)), S, Out);
  });
  Add("HostChangeModeOpen", [](Machine &, int64_t Fd, uint32_t Mode) {
    return status(fchmod(Fd, Mode));
  });
  Add("HostChangeOwnerOpen",
      [](Machine &, int64_t Fd, int64_t User, int64_t Group) {
        return status(fchown(Fd, User, Group));
      });
}

void addPathNatives(NativeList &Add) {
  Add("HostStat", [](Machine &, String Path, bool Follow, Slice Out) {
    struct stat S;
    return storeStat(withPath(Path,
                              [&](const char *Name) {
                                return Follow ? stat(Name, &S)
                                              : lstat(Name, &S);
                              }),
                     S, Out);
  });
  Add("HostReadDir",
      [](Machine &M, String Path) { return readDirectory(M, Path); });
  Add("HostReadLink", [](Machine &M, String Path) -> Pair<String, int64_t> {
    char Target[PATH_MAX];
    int64_t Length = withPath(Path, [&](const char *Name) {
      return readlink(Name, Target, sizeof(Target));
    });
    if (Length < 0)
      return {{}, Length};
    return {M.makeString(StringRef(Target, Length)), 0};
  });
  Add("HostWorkingDir", [](Machine &M) -> Pair<String, int64_t> {
    SmallString<128> Path;
    int Failure = llvm::sys::fs::current_path(Path).value();
    return {M.makeString(Path), -Failure};
  });
  Add("HostChangeDir",
      [](Machine &, String Path) { return withPath(Path, chdir); });
  Add("HostRemoveDir",
      [](Machine &, String Path) { return withPath(Path, rmdir); });
  Add("HostUnlink",
      [](Machine &, String Path) { return withPath(Path, unlink); });
  Add("HostMakeDir", [](Machine &, String Path, uint32_t Mode) {
    return withPath(Path, [&](const char *Name) { return mkdir(Name, Mode); });
  });
  Add("HostRename", [](Machine &, String From, String To) {
    return withPaths(From, To, rename);
  });
  Add("HostLink", [](Machine &, String Target, String Path, bool Symbolic) {
    return withPaths(Target, Path, Symbolic ? symlink : link);
  });
  Add("HostChangeMode", [](Machine &, String Path, uint32_t Mode) {
    return withPath(Path, [&](const char *Name) { return chmod(Name, Mode); });
  });
  Add("HostChangeOwner",
      [](Machine &, String Path, bool Follow, int64_t User, int64_t Group) {
        return withPath(Path, [&](const char *Name) {
          return (Follow ? chown : lchown)(Name, User, Group);
        });
      });
  Add("HostSetTimes",
      [](Machine &, String Path, double Accessed, double Modified) {
        timespec Times[] = {toTimespec(Accessed), toTimespec(Modified)};
        return withPath(Path, [&](const char *Name) {
          return utimensat(AT_FDCWD, Name, Times, 0);
        });
      });
}

} // namespace

void vm::fillWithEntropy(Machine &M, MutableArrayRef<char> Bytes) {
  // Unlike /dev/urandom, this is there in a browser too.
  constexpr size_t MostAtOnce = 256;
  for (size_t At = 0; At < Bytes.size(); At += MostAtOnce)
    if (getentropy(&Bytes[At], std::min(MostAtOnce, Bytes.size() - At)))
      M.fatal("the system has no source of random bytes");
}

Slice vm::stringList(Machine &M, ArrayRef<std::string> Items) {
  Slice List = newSlice(M, *M.P.Layouts.of(M.P.M.Types.basic(TypeKind::String)),
                        Items.size());
  for (auto [From, To] : llvm::zip_equal(Items, List.as<String>()))
    To = M.makeString(From);
  return List;
}

void vm::addHostNatives(NativeList &Add) {
  addDescriptorNatives(Add);
  addPathNatives(Add);
  Add("HostEnviron", [](Machine &M) {
    std::vector<std::string> Entries;
    for (char **Entry = environ; *Entry; ++Entry)
      Entries.emplace_back(*Entry);
    return stringList(M, Entries);
  });
  Add("HostIdentity", [](Machine &, String Name) {
    return llvm::StringSwitch<int64_t>(Name)
        .Case("pid", getpid())
        .Case("ppid", getppid())
        .Case("uid", getuid())
        .Case("euid", geteuid())
        .Case("gid", getgid())
        .Case("egid", getegid())
        .Default(-1);
  });
  Add("HostGroups", [](Machine &M) {
    SmallVector<gid_t> Groups(getgroups(0, nullptr));
    Groups.truncate(std::max(getgroups(Groups.size(), Groups.data()), 0));
    Slice List = newSlice(M, *M.P.Layouts.Word, Groups.size());
    llvm::copy(Groups, List.as<int64_t>().begin());
    return List;
  });
  Add("HostOnSignal", [](Machine &M, String Name, Closure *Handler) {
    if (int Number = llvm::StringSwitch<int>(Name)
                         .Case("SIGINT", SIGINT)
                         .Case("SIGQUIT", SIGQUIT)
                         .Case("SIGTERM", SIGTERM)
                         .Default(0))
      M.handleSignal(Number, Handler);
  });
  Add("HostUmask", [](Machine &, int64_t Mask) { return umask(Mask); });
  Add("HostEntropy",
      [](Machine &M, Slice Bytes) { fillWithEntropy(M, Bytes.as<char>()); });
}

void vm::addRunNatives(NativeList &Add) {
  Add("HostPrint", [](Machine &M, String Text) { M.writeTo(1, Text); });
  Add("HostWriteStandard", [](Machine &M, int64_t Fd, String Bytes) {
    return M.writeTo(Fd, Bytes);
  });
  Add("HostArgs",
      [](Machine &M) { return stringList(M, M.Options.Arguments); });
  // Zones come from the host's files alone.
  Add("HostZoneOffset",
      [](Machine &) { return Pair<int64_t, int64_t>{0, false}; });
  Add("HostZoneAbbreviation", [](Machine &) { return String(); });
}
