import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { go, page } from "../session/desk.ts";
import { dismiss, notices } from "../session/notices.ts";
import { Gallery } from "./Gallery.tsx";
import { OpenDialog, useOpening } from "./Open.tsx";
import { FailureText, Icon, IconButton } from "./parts.tsx";
import { Shelf } from "./Shelf.tsx";
import { Workbench } from "./Workbench.tsx";

const THEME = "puz:theme";

export function App() {
  const opening = useOpening();
  return (
    <>
      <header class="masthead">
        <Link to="" class="brand">
          <Icon name="logo" /> puz
        </Link>
        <nav aria-label="Site">
          <Link to="#genres">Genres</Link>
          <Link to="#mine">My puzzles</Link>
          <button onClick={() => (opening.value = { sources: [] })}>Open</button>
          <ThemeButton />
        </nav>
      </header>
      <Main />
      {opening.value && <OpenDialog {...opening.value} onClose={() => (opening.value = undefined)} />}
      <div class="notices" role="status">
        {notices.value.map((notice) => (
          <p key={notice}>
            <span>{notice}</span>
            <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
          </p>
        ))}
      </div>
    </>
  );
}

function Main() {
  const now = page.value;
  if (now.kind === "shelf") return <Shelf />;
  if (now.kind === "failure") {
    return (
      <main class="leaf">
        <h1>This cannot be opened</h1>
        <p role="alert">
          <FailureText failure={now.failure} />
        </p>
        <Link to="#genres">See the genres</Link>
      </main>
    );
  }
  const isHome = now.kind === "home" && (now.bench?.session.isPlaying.value ?? true);
  return (
    <main class={isHome ? "home" : undefined}>
      {now.bench ? <Workbench key={now.bench} {...now.bench} /> : <p class="bench waiting">Loading the solver…</p>}
      {isHome && <Gallery />}
    </main>
  );
}

function Link({ to, ...rest }: { to: string; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={to || "#"} onClick={follow} {...rest} />;
}

/** It follows the system until it is pressed. */
function ThemeButton() {
  const theme = useSignal<string | null>(null);
  useEffect(() => {
    try {
      theme.value = localStorage.getItem(THEME);
    } catch {
      // The browser keeps nothing for this site.
    }
    return theme.subscribe((name) => (document.documentElement.dataset.theme = name ?? ""));
  }, []);
  const toggle = () => {
    const isDark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    theme.value = isDark ? "light" : "dark";
    try {
      localStorage.setItem(THEME, theme.value);
    } catch {
      // Then the choice lasts for this visit.
    }
  };
  return <IconButton icon="theme" label="Switch between light and dark" onClick={toggle} />;
}
