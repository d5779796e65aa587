//===- Session.h - Runs a program in both directions, and shows its state -===//
//
// A run is a numbered sequence of instructions, and a position counts those
// that have run. Going back restores a snapshot and runs forwards from it, so a
// session keeps its program from the host: there are no files or signals.
//
// npm/compiler/src/debug-protocol.ts describes the same records, as JSON.
//
//===----------------------------------------------------------------------===//

#ifndef GOSCRIPT_VM_SESSION_H
#define GOSCRIPT_VM_SESSION_H

#include "goscript/Basic/SourceManager.h"
#include "goscript/VM/VM.h"

namespace goscript::vm {

enum class Motion {
  Instruction,
  Into,
  Over,
  Out,
  Switch,
  Collection,
  Continue
};

struct Movement {
  Motion Kind = Motion::Continue;
  /// Stops only in this goroutine. Over and Out default to the current one.
  std::optional<uint64_t> Goroutine;
};

/// A line on which a session can stop.
struct Breakpoint {
  std::string File;
  unsigned Line = 0;
};

/// A part of a list.
struct Page {
  uint64_t Start = 0, Count = 100;
  bool has(uint64_t Index) const {
    return Index >= Start && Index - Start < Count;
  }
};

template <typename T> struct Listing {
  std::vector<T> Items;
  uint64_t Total = 0;
};

/// What a session shows. A Position that is not valid stands for none.
namespace view {

struct Output {
  bool IsError;
  std::string Text;
  uint64_t At;
};

struct StackEntry {
  StringRef Function;
  Position Location;
  bool Library;
};

struct Report {
  struct Part {
    uint64_t Goroutine;
    std::string What;
    Position Location, CreatedAt;
    std::vector<StackEntry> Stack;
  };
  StringRef Kind; ///< `deadlock`, `race`, `panic` or `fatal`.
  std::string Message;
  std::vector<Part> Parts;
};

enum class StopReason { Start, Step, Breakpoint, Budget, Exit };

struct Status {
  StopReason Reason;
  uint64_t At, Furthest, Time, Collections;
  std::optional<uint64_t> Goroutine;
  Position Location;
  /// What is new. Passing a position again does not repeat its output.
  std::vector<Output> Written;
  std::optional<int> ExitCode;
  std::optional<Report> Failure;
};

enum class Activity { Running, Runnable, Blocked };

struct Goroutine {
  uint64_t Id;
  Activity State;
  std::string Reason;
  StringRef Function;
  Position Location, CreatedAt;
  std::vector<uint64_t> Channels;
};

struct Frame : StackEntry {
  uint64_t Index, Instruction;
};

struct Instruction {
  std::string Text;
  unsigned Line;
};

struct Value {
  std::string Name, Type, Text;
  /// For `expand`, if it has parts. It is valid until the session moves.
  std::optional<uint64_t> Ref;
  /// The offset of the heap block that it points into.
  std::optional<uint64_t> Block;
};

struct Channel {
  struct Sender {
    uint64_t Goroutine;
    Value Sent;
  };
  uint64_t Id; ///< The offset of its heap block.
  std::string Type;
  std::vector<std::string> Names;
  uint64_t Capacity, Length;
  bool Closed;
  std::vector<Value> Buffer;
  std::vector<uint64_t> Receivers;
  std::vector<Sender> Senders;
};

struct Span {
  uint64_t Goroutine;
  Activity State;
  uint64_t From, To;
  std::string Reason;
  Position Location;
};

struct Collection {
  uint64_t At, FreedBytes, KeptBytes;
};

struct Timeline {
  std::vector<Span> Spans;
  std::vector<Collection> Collections;
};

struct Block {
  uint64_t Offset, Size;
  enum { Free, Live, Garbage } State;
  std::string Type;
  bool IsRoot;
  std::vector<uint64_t> Pointers;
};

struct HeapMap {
  uint64_t Size, Limit, Used;
  Listing<Block> Blocks;
};

} // namespace view

/// Reads a program that has stopped. A result is empty if the goroutine, frame,
/// reference or block does not exist.
class Inspector {
public:
  virtual ~Inspector() = default;

  virtual Listing<view::Goroutine> goroutines(Page Part) = 0;
  virtual std::optional<Listing<view::Frame>> frames(uint64_t Goroutine,
                                                     Page Part) = 0;
  virtual std::optional<std::vector<view::Value>> variables(uint64_t Goroutine,
                                                            uint64_t Frame) = 0;
  virtual std::optional<std::vector<view::Instruction>>
  instructions(uint64_t Goroutine, uint64_t Frame) = 0;
  virtual std::vector<view::Value> globals() = 0;
  virtual std::optional<Listing<view::Value>> expand(uint64_t Ref,
                                                     Page Part) = 0;
  virtual Listing<view::Channel> channels(Page Part) = 0;
  virtual view::HeapMap heap(Page Part) = 0;
  virtual std::optional<view::Value> block(uint64_t Offset) = 0;
};

class Session {
public:
  /// Stops before the first instruction of a program that was compiled for
  /// inspection. \p Input is all of its standard input.
  static std::unique_ptr<Session> start(Program &P, RunOptions Options,
                                        std::string Input = "");
  virtual ~Session() = default;

  /// Where a breakpoint takes effect: on the first line from it that has code.
  static Position resolve(const Program &P, const Breakpoint &Wanted);
  virtual void setBreakpoints(ArrayRef<Breakpoint> All) = 0;

  /// Runs at most \p Budget instructions, and fewer if there is much output.
  virtual void forward(Movement How, uint64_t Budget = UINT64_MAX) = 0;
  /// Goes on with the last `forward`.
  virtual void resume(uint64_t Budget) = 0;
  virtual void back(Movement How) = 0;
  /// Goes to a position, up to the furthest that has been reached.
  virtual void seek(uint64_t To) = 0;

  /// Hands over the output that is new.
  virtual view::Status takeStatus() = 0;
  /// The last \p Count spans and collections before the current position.
  virtual view::Timeline timeline(uint64_t Count) const = 0;
  /// It is valid until the session moves.
  virtual Inspector &inspector() = 0;
};

} // namespace goscript::vm

#endif
