//===- DebugServer.cpp - A session behind JSON requests -------------------===//

#include "goscript/VM/DebugServer.h"
#include "llvm/Support/JSON.h"

using namespace goscript;
using namespace goscript::vm;
namespace json = llvm::json;

namespace {

/// The most items that one response lists.
constexpr uint64_t MaxCount = 100000;

/// Writes the records of Session.h. It leaves out a field that has no value.
class Writer {
public:
  explicit Writer(json::OStream &Out) : Out(Out) {}

  template <typename T> void field(StringRef Name, const T &Value) {
    Out.attributeBegin(Name);
    write(Value);
    Out.attributeEnd();
  }
  template <typename T>
  void field(StringRef Name, const std::optional<T> &Value) {
    if (Value)
      field(Name, *Value);
  }
  template <typename T> void field(StringRef Name, const Listing<T> &List) {
    field(Name, List.Items);
    field("total", List.Total);
  }
  void field(StringRef Name, const Position &Pos) {
    if (Pos.isValid())
      field<Position>(Name, Pos);
  }

  void fields(const view::Status &S) {
    constexpr StringRef Reasons[] = {"start", "step", "breakpoint", "budget",
                                     "exit"};
    field("reason", Reasons[unsigned(S.Reason)]);
    field("position", S.At);
    field("furthest", S.Furthest);
    field("time", S.Time);
    field("collections", S.Collections);
    field("goroutine", S.Goroutine);
    field("location", S.Location);
    field("output", S.Written);
    field("exitCode", S.ExitCode);
    field("report", S.Failure);
  }
  void fields(const view::Timeline &T) {
    field("spans", T.Spans);
    field("collections", T.Collections);
  }
  void fields(const view::HeapMap &H) {
    field("size", H.Size);
    field("limit", H.Limit);
    field("used", H.Used);
    field("blocks", H.Blocks);
  }

private:
  template <typename T> void write(const T &Value) {
    if constexpr (std::is_arithmetic_v<T>)
      Out.value(Value);
    else if constexpr (std::is_convertible_v<T, StringRef>)
      Out.value(json::isUTF8(Value) ? StringRef(Value).str()
                                    : json::fixUTF8(Value));
    else
      Out.object([&] { fields(Value); });
  }
  template <typename T> void write(const std::vector<T> &Items) {
    Out.array([&] {
      for (const T &Item : Items)
        write(Item);
    });
  }
  void write(const Position &Pos) {
    if (!Pos.isValid())
      return Out.value(nullptr);
    Out.object([&] {
      field("file", Pos.File);
      field("line", Pos.Line);
      field("column", Pos.Column);
    });
  }

  void activity(view::Activity State, StringRef Reason) {
    constexpr StringRef Names[] = {"running", "runnable", "blocked"};
    field("state", Names[unsigned(State)]);
    if (State == view::Activity::Blocked)
      field("reason", Reason);
  }

  void fields(const view::Output &O) {
    field("stream", StringRef(O.IsError ? "stderr" : "stdout"));
    field("text", O.Text);
    field("position", O.At);
  }
  void fields(const view::StackEntry &E) {
    field("function", E.Function);
    field("location", E.Location);
    field("library", E.Library);
  }
  void fields(const view::Report::Part &P) {
    field("goroutine", P.Goroutine);
    field("what", P.What);
    field("location", P.Location);
    field("stack", P.Stack);
    field("createdAt", P.CreatedAt);
  }
  void fields(const view::Report &R) {
    field("kind", R.Kind);
    field("message", R.Message);
    field("parts", R.Parts);
  }
  void fields(const view::Goroutine &G) {
    field("id", G.Id);
    activity(G.State, G.Reason);
    field("function", G.Function);
    field("location", G.Location);
    field("createdAt", G.CreatedAt);
    field("channels", G.Channels);
  }
  void fields(const view::Frame &F) {
    field("index", F.Index);
    fields(static_cast<const view::StackEntry &>(F));
    field("instruction", F.Instruction);
  }
  void fields(const view::Instruction &I) {
    field("text", I.Text);
    field("line", I.Line);
  }
  void fields(const view::Value &V) {
    field("name", V.Name);
    field("type", V.Type);
    field("text", V.Text);
    field("ref", V.Ref);
    field("block", V.Block);
  }
  void fields(const view::Channel::Sender &S) {
    field("goroutine", S.Goroutine);
    field("value", S.Sent);
  }
  void fields(const view::Channel &C) {
    field("id", C.Id);
    field("type", C.Type);
    field("names", C.Names);
    field("capacity", C.Capacity);
    field("length", C.Length);
    field("closed", C.Closed);
    field("buffer", C.Buffer);
    field("receivers", C.Receivers);
    field("senders", C.Senders);
  }
  void fields(const view::Span &S) {
    field("goroutine", S.Goroutine);
    activity(S.State, S.Reason);
    field("from", S.From);
    field("to", S.To);
    field("location", S.Location);
  }
  void fields(const view::Collection &C) {
    field("position", C.At);
    field("freedBytes", C.FreedBytes);
    field("keptBytes", C.KeptBytes);
  }
  void fields(const view::Block &B) {
    constexpr StringRef States[] = {"free", "live", "garbage"};
    field("offset", B.Offset);
    field("size", B.Size);
    field("state", States[B.State]);
    if (B.State == view::Block::Free)
      return;
    field("type", B.Type);
    field("root", B.IsRoot);
    field("pointers", B.Pointers);
  }

  json::OStream &Out;
};

} // namespace

namespace goscript::vm {

static bool fromJSON(const json::Value &From, Breakpoint &To, json::Path At) {
  json::ObjectMapper Fields(From, At);
  uint64_t Line = 0;
  if (!Fields || !Fields.map("file", To.File) || !Fields.map("line", Line))
    return false;
  To.Line = std::min<uint64_t>(Line, UINT32_MAX);
  return true;
}

static bool fromJSON(const json::Value &From, Motion &To, json::Path At) {
  constexpr StringRef Names[] = {"instruction", "into",       "over",    "out",
                                 "switch",      "collection", "continue"};
  const StringRef *Found = llvm::find(Names, From.getAsString());
  if (Found == std::end(Names)) {
    At.report("unknown motion");
    return false;
  }
  To = Motion(Found - Names);
  return true;
}

} // namespace goscript::vm

/// One request. Its handler reads all of its fields before it acts.
class DebugServer::Exchange {
public:
  Exchange(DebugServer &Server, const json::Value &Request, Writer &Out)
      : Server(Server), Fields(Request, Root), Out(Out) {}

  void answer() {
    std::string Command;
    bool IsValid = Fields && Fields.map("command", Command);
    if (IsValid && Command == "start")
      IsValid = start();
    else if (IsValid && Command == "breakpoints")
      IsValid = breakpoints();
    else if (IsValid && !Server.Current)
      Out.field("error", StringRef("no run has been started"));
    else if (IsValid)
      IsValid = inSession(Command, *Server.Current);
    if (!IsValid)
      Out.field("error", toString(Root.getError()));
  }

private:
  bool start() {
    RunOptions Options = Server.Defaults;
    std::string Input;
    std::optional<std::vector<std::string>> Arguments;
    if (!Fields.mapOptional("seed", Options.Seed) ||
        !Fields.mapOptional("heapSize", Options.HeapSize) ||
        !Fields.mapOptional("race", Options.DetectRaces) ||
        !Fields.mapOptional("maxSteps", Options.MaxSteps) ||
        !Fields.mapOptional("gcEvery", Options.CollectEvery) ||
        !Fields.mapOptional("stdin", Input) ||
        !Fields.mapOptional("args", Arguments))
      return false;
    if (Options.Arguments.empty())
      Options.Arguments = {"main"};
    if (Arguments) {
      Options.Arguments.resize(1);
      llvm::append_range(Options.Arguments, *Arguments);
    }
    // The old heap goes first, so that the new one gets its addresses.
    Server.Current.reset();
    Server.Current =
        Session::start(Server.P, std::move(Options), std::move(Input));
    Server.Current->setBreakpoints(Server.Breakpoints);
    Out.fields(Server.Current->takeStatus());
    return true;
  }

  bool breakpoints() {
    std::vector<Breakpoint> All;
    if (!Fields.map("breakpoints", All))
      return false;
    std::vector<Position> Resolved;
    for (const Breakpoint &Each : All)
      Resolved.push_back(Session::resolve(Server.P, Each));
    if (Server.Current)
      Server.Current->setBreakpoints(All);
    Server.Breakpoints = std::move(All);
    Out.field("breakpoints", Resolved);
    return true;
  }

  bool inSession(StringRef Command, Session &Run) {
    Movement How;
    uint64_t Budget = UINT64_MAX, To = 0;
    if (!Fields.mapOptional("budget", Budget))
      return false;
    if (Command == "forward" || Command == "back") {
      if (!Fields.map("motion", How.Kind) ||
          !Fields.mapOptional("goroutine", How.Goroutine))
        return false;
      Command == "back" ? Run.back(How) : Run.forward(How, Budget);
    } else if (Command == "resume") {
      Run.resume(Budget);
    } else if (Command == "seek") {
      if (!Fields.map("position", To))
        return false;
      Run.seek(To);
    } else {
      return query(Command, Run);
    }
    Out.fields(Run.takeStatus());
    return true;
  }

  bool query(StringRef Command, Session &Run) {
    Page Part;
    Part.Count = Command == "heap"       ? 4096
                 : Command == "timeline" ? 2000
                                         : Part.Count;
    if (!Fields.mapOptional("start", Part.Start) ||
        !Fields.mapOptional("count", Part.Count))
      return false;
    Part.Count = std::min(Part.Count, MaxCount);

    Inspector &State = Run.inspector();
    uint64_t Id = 0, Frame = 0;
    auto MapFrame = [&] {
      return Fields.map("goroutine", Id) && Fields.map("frame", Frame);
    };
    if (Command == "frames")
      return Fields.map("goroutine", Id) &&
             found("frames", State.frames(Id, Part), "goroutine");
    if (Command == "variables")
      return MapFrame() &&
             found("variables", State.variables(Id, Frame), "frame");
    if (Command == "instructions")
      return MapFrame() &&
             found("instructions", State.instructions(Id, Frame), "frame");
    if (Command == "expand")
      return Fields.map("ref", Id) &&
             found("variables", State.expand(Id, Part), "reference");
    if (Command == "block")
      return Fields.map("offset", Id) &&
             found("value", State.block(Id), "block");

    if (Command == "goroutines")
      Out.field("goroutines", State.goroutines(Part));
    else if (Command == "globals")
      Out.field("variables", State.globals());
    else if (Command == "channels")
      Out.field("channels", State.channels(Part));
    else if (Command == "timeline")
      Out.fields(Run.timeline(Part.Count));
    else if (Command == "heap")
      Out.fields(State.heap(Part));
    else
      Out.field("error", ("unknown command '" + Command + "'").str());
    return true;
  }

  /// Answers with a result, or else says what is missing.
  template <typename T>
  bool found(StringRef Name, const std::optional<T> &Result, StringRef Wanted) {
    if (Result)
      Out.field(Name, *Result);
    else
      Out.field("error", ("no such " + Wanted).str());
    return true;
  }

  DebugServer &Server;
  json::Path::Root Root{"request"};
  json::ObjectMapper Fields;
  Writer &Out;
};

std::string DebugServer::handle(StringRef Request) {
  std::string Response;
  llvm::raw_string_ostream OS(Response);
  json::OStream JSON(OS);
  JSON.object([&] {
    Writer Out(JSON);
    if (llvm::Expected<json::Value> Parsed = json::parse(Request))
      Exchange(*this, *Parsed, Out).answer();
    else
      Out.field("error", toString(Parsed.takeError()));
  });
  return Response;
}
