// Inputs for whatever has no place on the board: sizes, settings, and lists.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Alternative, Field, Value } from "puz-solver";
import { Failure, engines } from "../engine/engine.ts";
import { admits, outline, read, singles, spell } from "../model/tokens.ts";
import { type View, isSame, keyName, own, withGivens } from "../model/work.ts";
import type { Bench } from "../session/desk.ts";
import type { Session } from "../session/session.ts";
import { type Slot, givenSlot, rowsOf, slotIn } from "../tools/tables.ts";
import { tableFor } from "../tools/toolbox.ts";
import { FailureText, IconButton, humane } from "./parts.tsx";

const LONGEST_SIDE = 100;
const MOST_INPUTS = 400;

export function Sizes({ session, view }: { session: Session; view: View }) {
  const failure = useSignal<Failure>();
  const stated = view.fields.filter((field) => field.role === "size" && field.index === "single");
  const grids = view.fields.filter((field) => field.is_elastic && field.index === "cells");
  const resize = async (name: string, size: number, isStep: boolean) => {
    try {
      const sizes = await engines.board
        .until()
        .resize({ ...session.puzzle.peek(), rules: view.workingRules }, name, size, isStep);
      session.change(withGivens(session.work.peek(), sizes));
      failure.value = undefined;
    } catch (error) {
      failure.value = Failure.of(error);
    }
  };
  const stretch = (field: Field, axis: number) => {
    const rows = rowsOf(session.work.value, field);
    const sizes = [rows.length, rows[0]?.length ?? 0];
    const onChange = (size: number) => {
      const [height = 0, width = 0] = sizes.with(axis, size);
      const grid = Array.from({ length: height }, (_, row) =>
        Array.from({ length: width }, (_, col) => rows[row]?.[col] ?? null),
      );
      session.change(withGivens(session.work.peek(), { [field.name]: grid }));
    };
    const label = `${grids.length > 1 ? `${field.name} ` : ""}${axis === 0 ? "rows" : "columns"}`;
    return <Stepper key={label} name={label} size={sizes[axis] ?? 0} onChange={onChange} />;
  };
  return (
    <>
      <div class="sizes">
        {stated.map(({ name, entries }) => (
          <Stepper
            key={name}
            name={name}
            size={Number(own(session.work.value.givens, name) ?? entries[0]?.value)}
            onChange={(size, isStep) => void resize(name, size, isStep)}
          />
        ))}
        {grids.flatMap((field) => [stretch(field, 0), stretch(field, 1)])}
      </div>
      {failure.value && (
        <p class="problem" role="alert">
          <FailureText failure={failure.value} />
        </p>
      )}
    </>
  );
}

function Stepper({
  name,
  size,
  onChange,
}: {
  name: string;
  size: number;
  onChange: (size: number, isStep: boolean) => void;
}) {
  const typed = useSignal<string>();
  const commit = ({ valueAsNumber: wanted }: HTMLInputElement) => {
    typed.value = undefined;
    if (Number.isInteger(wanted) && wanted !== size) onChange(Math.min(Math.max(wanted, 1), LONGEST_SIDE), false);
  };
  return (
    <div class="stepper">
      <span aria-hidden="true">{humane(name)}</span>
      <IconButton icon="minus" label={`Less ${name}`} disabled={size <= 1} onClick={() => onChange(size - 1, true)} />
      <input
        type="number"
        min={1}
        max={LONGEST_SIDE}
        aria-label={humane(name)}
        data-size={name}
        data-applied={size}
        value={typed.value ?? size}
        onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
        onChange={({ currentTarget }) => commit(currentTarget)}
      />
      <IconButton
        icon="plus"
        label={`More ${name}`}
        disabled={size >= LONGEST_SIDE}
        onClick={() => onChange(size + 1, true)}
      />
    </div>
  );
}

/** The fields of this mode that have no tool. */
export function formFields({ session, pen }: Bench, view: View): Field[] {
  const hasTool = (field: Field) => pen.tools.value.some((tool) => tool.field.name === field.name);
  const isOfMode = (field: Field) => (field.role === "find") === session.isPlaying.value && field.role !== "size";
  return view.fields.filter(
    (field) => isOfMode(field) && !hasTool(field) && (field.entries.length > 0 || field.index === "free"),
  );
}

export function Form({ bench: { session, coach }, view, fields }: { bench: Bench; view: View; fields: Field[] }) {
  const inputsFor = (field: Field) => {
    const { name, index, alternatives, description, role } = field;
    const common = { session, type: alternatives, help: description };
    const table = tableFor(view, field, coach.printed.value);
    if (index === "single" || index === "free") {
      const type: Alternative[] =
        index === "free" ? [{ kind: "line", items: alternatives, looks: [], spellings: [] }] : alternatives;
      return (
        <Input
          key={name}
          {...common}
          type={type}
          name={name}
          label={humane(name)}
          slot={role === "find" ? slotIn(table, "") : givenSlot(view, field)}
        />
      );
    }
    return (
      <fieldset key={name}>
        <legend>
          {humane(name)} <span class="help">{description || outline(alternatives)}</span>
        </legend>
        {field.entries.slice(0, MOST_INPUTS).map((entry, at) => (
          <Input
            key={entry.name}
            {...common}
            help=""
            name={entry.name}
            label={index === "list" ? String(at + 1) : keyName(entry).replaceAll("_", " ")}
            slot={slotIn(table, keyName(entry))}
          />
        ))}
      </fieldset>
    );
  };
  return <div class="form">{fields.map(inputsFor)}</div>;
}

interface InputProps {
  session: Session;
  name: string;
  label: string;
  help: string;
  type: Alternative[];
  slot: Slot;
}

function Input({ session, name, label, help, type, slot }: InputProps) {
  const value = slot.get(session.work.value);
  const put = (next: Value | undefined, burst?: string) => session.change(slot.set(session.work.peek(), next), burst);
  const typed = useSignal<string>();
  const valueOf = (text: string) => (text.trim() ? read(text.trim(), type) : undefined);
  useEffect(() => {
    if (!isSame(valueOf(typed.peek() ?? ""), value)) typed.value = undefined;
  }, [JSON.stringify(value)]);

  if (admits(type, true) && singles(type).length === 2) {
    return (
      <label class="check" title={help}>
        <input
          type="checkbox"
          data-entry={name}
          checked={value === true}
          onChange={({ currentTarget }) => put(currentTarget.checked)}
        />
        {label}
      </label>
    );
  }
  const isEmpty = value === undefined || isSame(value, []);
  const text = typed.value ?? (isEmpty ? "" : spell(value, type));
  const isWrong = text.trim() !== "" && valueOf(text) === undefined;
  const onInput = ({ currentTarget: { value: next } }: { currentTarget: HTMLInputElement }) => {
    typed.value = next;
    if (!next.trim() || valueOf(next) !== undefined) put(valueOf(next), name);
  };
  const isNumeric = type.every(
    (it) => (it.kind === "integers" && (it.min ?? -1) >= 0) || ("value" in it && it.value === null),
  );
  return (
    <label title={help}>
      <span>{label}</span>
      <input
        data-entry={name}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        inputMode={isNumeric ? "numeric" : "text"}
        value={text}
        aria-invalid={isWrong}
        onInput={onInput}
      />
      {isWrong && <small role="alert">It must be {outline(type)}</small>}
    </label>
  );
}
