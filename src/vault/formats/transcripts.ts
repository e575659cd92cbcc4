import { type Chat, dayOf, isObject, type Json, listIn, objectIn, paragraphs, textIn } from "./chat.js";
import { blocksText } from "./claude.js";

/** What a host puts into a user's turn by itself. Synap's own pushes are among it, and are no one's reasons. */
const INJECTED =
  /^\s*(?:<(?:environment_context|user_instructions|permissions|turn_aborted|skill|local-command-\w+|command-(?:name|message)|task-notification|bash-std\w+)\b|# AGENTS\.md instructions|\[synap\] |\[Request interrupted)/;
const REMINDER = /<system-reminder>[\s\S]*?(?:<\/system-reminder>|$)/g;

/** Gathers the records of one transcript, whether Claude Code or Codex kept it. */
export class Transcript {
  #source: Chat["source"] | undefined;
  readonly #chat: Omit<Chat, "source"> = { id: undefined, title: undefined, date: null, turns: [], abandoned: 0 };
  #isNamed = false;

  /** Undefined while no record has been one of theirs. */
  get chat(): Chat | undefined {
    return this.#source && { ...this.#chat, source: this.#source };
  }

  add(record: Json): void {
    const { type, payload, timestamp } = record;
    if (type === "session_meta" && isObject(payload)) this.#start("Codex", payload.id, payload.timestamp ?? timestamp);
    else if (type === "response_item" && isObject(payload)) this.#addCodex(payload, timestamp);
    // Before late 2025 Codex wrote its header and its items bare.
    else if (type === undefined && textIn(record.id) && timestamp && "instructions" in record)
      this.#start("Codex", record.id, timestamp);
    else if (this.#source === "Codex") this.#addCodex(record, timestamp);
    else this.#addClaudeCode(record);
  }

  #start(source: Chat["source"], id: unknown, time: unknown): void {
    this.#source ??= source;
    this.#chat.id ??= textIn(id);
    this.#chat.date ??= dayOf(time);
  }

  #addClaudeCode({ type, message, sessionId, agentId, timestamp, cwd, ...rest }: Json): void {
    const title =
      textIn(rest.customTitle) ??
      (this.#isNamed ? undefined : (textIn(rest.aiTitle) ?? (type === "summary" ? textIn(rest.summary) : undefined)));
    this.#chat.title = title ?? this.#chat.title;
    this.#isNamed ||= type === "custom-title";
    if ((type !== "user" && type !== "assistant") || !isObject(message)) return;
    this.#start("Claude Code", sessionId, timestamp);
    if (rest.isSidechain || rest.isMeta || rest.isCompactSummary || rest.isApiErrorMessage) return;
    this.#say(type, blocksText(message.content, cwd).replace(REMINDER, ""), timestamp);
  }

  /** Its `event_msg` records repeat these. */
  #addCodex({ type, role, content, input, name }: Json, time: unknown): void {
    this.#start("Codex", undefined, time);
    if (type === "custom_tool_call" && name === "apply_patch") {
      const edited = [...String(input).matchAll(/^\*\*\* (?:Add|Update|Delete) File: (.+)/gm)];
      this.#say("assistant", paragraphs(edited.map(([, path]) => `[edited ${path}]`)), time);
    }
    if (type !== "message" || (role !== "user" && role !== "assistant")) return;
    const parts = listIn(content)
      .map(objectIn)
      .map((it) => (it.type === "input_image" ? "[image]" : textIn(it.text)));
    this.#say(role, paragraphs(parts.filter((it) => !INJECTED.test(it ?? ""))), time);
  }

  #say(role: "user" | "assistant", text: string, time: unknown): void {
    if (text.trim() === "" || (role === "user" && INJECTED.test(text))) return;
    this.#chat.turns.push({ role: role === "user" ? "User" : "Assistant", text, date: dayOf(time) });
  }
}
