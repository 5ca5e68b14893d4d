import { type ReadonlySignal, batch, computed, signal } from "@preact/signals";
import { type Point, areaAt, nearest, towards } from "../model/geometry.ts";
import { begins, read, singles } from "../model/tokens.ts";
import type { Work } from "../model/work.ts";
import type { Hand, Key, Stop, Tool } from "../tools/tool.ts";
import { toolsFor } from "../tools/toolbox.ts";
import type { Session } from "./session.ts";

/** Milliseconds after which a digit starts a new number. */
const PAUSE = 1200;
/** How near a drag has to pass a point for a line to go there, and how near it has to start. */
const [CATCH, FIRST_CATCH] = [15, 29];
const ROLES = ["given", "find", "setting", "supplied", "size"];

/** The tool in hand and where it is. The pointer and the keyboard both move it. */
export class Pen {
  readonly tools: ReadonlySignal<Tool[]>;
  readonly isPencil = signal(false);
  readonly cursor = signal<string>();
  readonly selection = signal<string[]>([]);
  /** The stops of a drag that has not ended. */
  readonly stroke = signal<string[]>([]);
  /** The keys of the value that is being typed. */
  readonly typed = signal("");
  readonly remark = signal("");
  readonly #chosen = signal<{ tool?: string; brush?: string }>({});
  #typing: { before: Work; time: number } | undefined;
  readonly #session: Session;

  readonly owner = computed(
    () => this.tools.value.find((it) => it.name === this.#chosen.value.tool) ?? this.tools.value[0],
  );
  readonly brush = computed(() => {
    const { brushes = [] } = this.owner.value ?? {};
    return brushes.find((it) => it.id === this.#chosen.value.brush) ?? brushes[0];
  });
  readonly tool = computed(() => this.owner.value?.standIn?.(this.brush.value?.id ?? "") ?? this.owner.value);
  readonly stops = computed(() => new Map(this.tool.value?.stops.map((stop) => [stop.id, stop])));

  constructor(session: Session, printed: ReadonlySignal<Set<string>>) {
    this.#session = session;
    this.tools = computed(() => {
      const view = session.view.value;
      const fields = view?.fields.filter((field) => (field.role === "find") === session.isPlaying.value) ?? [];
      const ordered = fields.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
      return ordered.flatMap((field) => (view ? toolsFor(view, field, printed.value) : []));
    });
    session.watch(
      () => session.isPlaying.value,
      () => this.choose(undefined),
    );
  }

  choose(tool: string | undefined): void {
    batch(() => {
      this.#chosen.value = { tool };
      this.isPencil.value = false;
      this.#select(this.tool.peek()?.trail === "selection" && this.#cursorStop() ? [this.cursor.peek() ?? ""] : []);
    });
  }

  chooseBrush(brush: string): void {
    this.#chosen.value = { tool: this.owner.peek()?.name, brush };
  }

  /** So many tools on, or brushes. */
  cycle(what: "tool" | "brush", count: number): void {
    const after = <T>(all: T[], own: T | undefined) => all.at((all.findIndex((it) => it === own) + count) % all.length);
    if (what === "tool") this.choose(after(this.tools.peek(), this.owner.peek())?.name);
    else this.chooseBrush(after(this.owner.peek()?.brushes ?? [], this.brush.peek())?.id ?? "");
  }

  /** Where the tool has nothing to do, as in a margin, one that has takes over. */
  down(at: Point): void {
    const hit = (tool: Tool | undefined) =>
      tool && (tool.edges ? (nearest(tool.stops, at, FIRST_CATCH) ?? areaAt(tool.edges, at)) : areaAt(tool.stops, at));
    const other = hit(this.tool.peek())
      ? undefined
      : this.tools
          .peek()
          .find((it) => (it.field.index === "margin" || this.tool.peek()?.field.index === "margin" ? hit(it) : false));
    batch(() => {
      if (other) this.choose(other.name);
      const stop = hit(this.tool.peek());
      this.stroke.value = stop ? [stop.id] : [];
      if (!stop) this.#select([]);
    });
  }

  drag(at: Point): void {
    const tool = this.tool.peek();
    const stop = tool?.trail === "line" ? nearest(tool.stops, at, CATCH) : areaAt(tool?.stops ?? [], at);
    if (stop && this.stroke.peek().length > 0) this.#extend(stop.id);
  }

  /** `start` is where the pointer went down, if there was one. */
  up(isSecondary = false, start?: Point): void {
    const [tool, ids] = [this.tool.peek(), this.stroke.peek()];
    if (!tool || ids.length === 0) return;
    const edge = tool.edges && ids.length === 1 && start ? areaAt(tool.edges, start) : undefined;
    const { work, selection = [] } = tool.stroke(
      this.#session.work.peek(),
      edge ? [edge.id] : ids,
      this.#hand(isSecondary),
    );
    batch(() => {
      this.stroke.value = [];
      this.cursor.value = ids.at(-1);
      this.#select(selection);
      this.#session.change(work);
    });
  }

  cancel(): void {
    batch(() => {
      if (this.stroke.peek().length === 0) this.#select([]);
      this.stroke.value = [];
    });
  }

  /** Puts the cursor on the board, if it is not there. */
  arrive(): void {
    const stop = this.tool.peek()?.stops[0];
    if (stop && !this.#cursorStop()) this.#moveTo(stop, false);
  }

  move(direction: Point, isDrawing: boolean): void {
    const from = this.#cursorStop();
    if (!from) {
      this.arrive();
      return;
    }
    const stops = this.tool.peek()?.stops ?? [];
    const layer = (stop: Stop) => /l\d+$/.exec(stop.id)?.[0];
    const next = towards(isDrawing ? stops.filter((it) => layer(it) === layer(from)) : stops, from.centre, direction);
    if (next) this.#moveTo(next, isDrawing);
  }

  /** Returns whether the board has layers. */
  climb(count: number, isDrawing: boolean): boolean {
    const [, place, layer] = /^(r\d+c\d+l)(\d+)$/.exec(this.cursor.peek() ?? "") ?? [];
    const next = this.stops.peek().get(`${place ?? ""}${Number(layer) + count}`);
    if (next) this.#moveTo(next, isDrawing);
    return place !== undefined;
  }

  /** As a click at the cursor. */
  tap(isSecondary = false): void {
    const stop = this.#cursorStop();
    if (stop && this.stroke.peek().length === 0) this.stroke.value = [stop.id];
    this.up(isSecondary);
  }

  /** Returns whether the tool takes that key. */
  type(sign: string): boolean {
    const typing = this.tool.peek()?.typing;
    if (!typing) return false;
    const isWord = typing.type.some((it) => it.kind !== "integers" && !("value" in it));
    const isFresh = !isWord && Date.now() - (this.#typing?.time ?? 0) > PAUSE;
    const signs = [sign, sign.toUpperCase(), sign.toLowerCase()];
    const more = isFresh ? undefined : signs.map((it) => this.typed.peek() + it).find((it) => begins(it, typing.type));
    const text = more ?? signs.find((it) => it !== " " && begins(it, typing.type));
    if (text !== undefined) this.#write(text, more === undefined || this.typed.peek() === "");
    else if (sign === "." || sign === "-") this.erase();
    else return false;
    return true;
  }

  press({ text, value }: Key): void {
    if (value === undefined) {
      // A keypad is slower than a keyboard, so a pause there does not end a number.
      if (this.#typing) this.#typing.time = Date.now();
      this.type(text);
    } else {
      this.#write(text, true);
      this.typed.value = "";
    }
  }

  /** Replaces all that has been typed. */
  retype(text: string): void {
    if (text === "") this.erase();
    else this.#write(text, this.typed.peek() === "");
  }

  backspace(): void {
    const typing = this.tool.peek()?.typing;
    const shown = this.typed.peek() || (typing?.text(this.#session.work.peek(), this.#targets()) ?? "");
    const isOneSign = singles(typing?.type ?? []).some((it) => it.spellings.includes(shown));
    if (shown.length > 1 && !isOneSign) this.#write(shown.slice(0, -1), this.typed.peek() === "");
    else this.erase();
  }

  erase(): void {
    const tool = this.tool.peek();
    const ids = tool?.trail === "selection" ? this.#targets() : [this.cursor.peek() ?? ""];
    this.typed.value = "";
    if (tool) this.#session.change(tool.erase(this.#session.work.peek(), ids));
  }

  #write(text: string, isNew: boolean): void {
    const [typing, ids, session] = [this.tool.peek()?.typing, this.#targets(), this.#session];
    if (!typing || ids.length === 0) {
      this.remark.value = "Choose a place on the board first.";
      return;
    }
    const own = isNew || !this.#typing ? { before: session.work.peek(), time: 0 } : this.#typing;
    this.#typing = Object.assign(own, { time: Date.now() });
    const value = read(text.trimEnd(), typing.type);
    // Pencil marks toggle, so the `1` of `12` has to be taken back.
    const from = this.isPencil.peek() ? own.before : session.work.peek();
    batch(() => {
      [this.typed.value, this.remark.value] = [text, ""];
      if (value !== undefined) session.change(typing.write(from, ids, value, this.#hand(false)), own);
    });
  }

  #targets(): string[] {
    const [selection, stop] = [this.selection.peek(), this.#cursorStop()];
    return selection.length === 0 && stop && this.tool.peek()?.trail !== "selection" ? [stop.id] : selection;
  }

  #moveTo(stop: Stop, isDrawing: boolean): void {
    batch(() => {
      if (isDrawing && this.stroke.peek().length === 0) this.stroke.value = [this.cursor.peek() ?? stop.id];
      if (isDrawing) this.#extend(stop.id);
      this.cursor.value = stop.id;
      this.#select(this.tool.peek()?.trail === "selection" ? [stop.id] : this.selection.peek());
    });
  }

  #extend(id: string): void {
    const ids = this.stroke.peek();
    if (ids.at(-1) === id) return;
    this.stroke.value = this.tool.peek()?.trail === "line" && ids.at(-2) === id ? ids.slice(0, -1) : [...ids, id];
  }

  #select(ids: string[]): void {
    [this.selection.value, this.typed.value, this.remark.value] = [
      this.tool.peek()?.trail === "selection" ? [...new Set(ids)] : ids,
      "",
      "",
    ];
  }

  #cursorStop(): Stop | undefined {
    return this.stops.peek().get(this.cursor.peek() ?? "");
  }

  #hand(isSecondary: boolean): Hand {
    return {
      brush: this.brush.peek()?.id ?? "",
      selection: this.selection.peek(),
      isSecondary,
      isPencil: this.isPencil.peek(),
    };
  }
}
