// The tools, the brushes or the keypad of the one in hand, and how to use it.

import { useEffect, useState } from "preact/hooks";
import type { Look, Value } from "puz-solver";
import { engines } from "../engine/engine.ts";
import type { Sample } from "../engine/services/board.ts";
import { outline } from "../model/tokens.ts";
import { isSame, own } from "../model/work.ts";
import type { Pen } from "../session/pen.ts";
import type { Session } from "../session/session.ts";
import type { Tool } from "../tools/tool.ts";
import { Shapes } from "./Figure.tsx";
import { pressKey } from "./input.ts";
import { Icon, Words, humane } from "./parts.tsx";

/** With more tools than this, those that are not in use are in a menu. */
const MOST_TOOLS = 7;

interface Props {
  session: Session;
  pen: Pen;
}

export function Toolbox({ session, pen }: Props) {
  const [tools, owner, tool, brush] = [pen.tools.value, pen.owner.value, pen.tool.value, pen.brush.value];
  const samples = useSamples(session, owner);
  if (!owner || !tool) return null;
  const isInUse = ({ name, field }: Tool) =>
    tools.length <= MOST_TOOLS ||
    name === owner.name ||
    field.role === "given" ||
    own(session.work.value.givens, name) !== undefined;
  const others = tools.filter((it) => !isInUse(it));
  const face = (value: Value | undefined) => samples.find(([own]) => value !== undefined && isSame(own, value))?.[1];
  // A click here leaves the keyboard on the board.
  const keepFocus = (event: MouseEvent) => (event.target as Element).closest("button") && event.preventDefault();
  const passOn = (event: KeyboardEvent) =>
    /^[^ ]$/.test(event.key) && (event.target as Element).closest("button") && pressKey(pen, event);
  return (
    <section class="toolbox" aria-label="Tools" onMouseDown={keepFocus} onKeyDown={passOn}>
      {(tools.length > 1 || !session.isPlaying.value) && (
        <div class="tools" role="group" aria-label="Tool">
          {tools.filter(isInUse).map(({ name, field }) => (
            <button
              key={name}
              aria-pressed={name === owner.name}
              title={field.description}
              data-tool={name}
              onClick={() => pen.choose(name)}
            >
              {humane(name)}
            </button>
          ))}
          {others.length > 0 && (
            <select aria-label="More tools" value="" onChange={({ currentTarget }) => pen.choose(currentTarget.value)}>
              <option value="">More…</option>
              {others.map(({ name }) => (
                <option key={name} value={name}>
                  {humane(name)}
                </option>
              ))}
            </select>
          )}
        </div>
      )}
      {owner.brushes.length > 0 && (
        <div class="brushes" role="group" aria-label="Brush">
          {owner.brushes.map((it) => (
            <button key={it.id} aria-pressed={it === brush} onClick={() => pen.chooseBrush(it.id)}>
              <Face sample={face(it.value)} />
              {humane(it.label)} {it.key && <kbd>{it.key}</kbd>}
            </button>
          ))}
        </div>
      )}
      {tool.typing && (tool.typing.keys.length > 0 || tool.trail === "selection") && (
        <div class={pen.isPencil.value ? "keypad pencilled" : "keypad"} role="group" aria-label="Keypad">
          {tool.typing.keys.map((key) => (
            <button key={key.text} aria-label={key.label} title={`Type ${key.text}`} onClick={() => pen.press(key)}>
              {face(key.value) ? <Face sample={face(key.value)} /> : key.label}
            </button>
          ))}
          <button aria-label="Erase" title="Erase (Backspace)" onClick={() => pen.backspace()}>
            <Icon name="erase" />
          </button>
          {tool.typing.hasPencil && (
            <button
              aria-label="Pencil marks"
              title="Pencil marks (Space)"
              aria-pressed={pen.isPencil.value}
              onClick={() => (pen.isPencil.value = !pen.isPencil.value)}
            >
              <Icon name="pencil" />
            </button>
          )}
        </div>
      )}
      <Entry session={session} pen={pen} />
      <p id="tool-help" class="help">
        {owner.field.description && <Words text={`${owner.field.description} `} />}
        {brush?.help ?? tool.help}
      </p>
      <p class="remark" role="status">
        {pen.remark.value}
      </p>
    </section>
  );
}

/** Shows a value that takes several keys while it is typed, and calls up a phone's keyboard for text. */
function Entry({ session, pen }: Props) {
  const typing = pen.tool.value?.typing;
  if (!typing?.type.some((it) => it.kind !== "integers" && !("value" in it))) return null;
  const text = pen.typed.value || typing.text(session.work.value, pen.selection.value);
  const type = typing.type.filter((it, at, all) => it.kind !== "mark" || at === all.length - 1);
  return (
    <label class="entry">
      <input
        aria-label="Value"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => pen.retype(currentTarget.value)}
      />
      <span>{outline(type)}</span>
    </label>
  );
}

function Face({ sample }: { sample: Sample | undefined }) {
  if (!sample) return null;
  const [x, y] = sample.centre;
  const reach = sample.outline.length > 0 ? 26 : 20;
  return (
    <svg class="figure face" viewBox={`${x - reach} ${y - reach} ${2 * reach} ${2 * reach}`} aria-hidden="true">
      <polygon points={sample.outline.join(" ")} />
      <Shapes shapes={sample.shapes} />
    </svg>
  );
}

function isPicture({ kind, name }: Look): boolean {
  return kind !== "label" || name !== undefined;
}

/** The library's own picture of each value that is not just its text. */
function useSamples(session: Session, tool: Tool | undefined): [Value, Sample | undefined][] {
  const offered = [...(tool?.brushes ?? []), ...(tool?.typing?.keys ?? [])];
  const isText = (value: Value) =>
    !tool?.field.alternatives.some((it) => "value" in it && isSame(it.value, value) && it.looks.some(isPicture));
  const values = offered.flatMap((it) =>
    it.value === undefined || ("text" in it && isText(it.value)) ? [] : [it.value],
  );
  const rules = session.view.value?.workingRules;
  const key = JSON.stringify([tool?.name, values, rules]);
  const [drawn, setDrawn] = useState<{ key: string; samples: (Sample | undefined)[] }>();
  useEffect(() => {
    if (!tool || !rules || values.length === 0) return;
    const gone = new AbortController();
    const drawing = engines.board
      .until(gone.signal)
      .samples({ ...session.puzzle.peek(), rules }, tool.field.name, values);
    // Without a picture, a button has its label.
    drawing.then(
      (samples) => setDrawn({ key, samples }),
      () => undefined,
    );
    return () => gone.abort();
  }, [key]);
  return values.map((value, at) => [value, drawn?.key === key ? drawn.samples[at] : undefined]);
}
