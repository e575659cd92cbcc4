import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text as readText } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const MOCK_MODEL = "mock-model";
export const MOCK_KEY = "mock-key-4f7c1e9a02b8";

export interface MockRequest {
  path: string;
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: each provider's JSON has its own shape
  body: any;
  /** All the text that was sent: the instructions, then the question. */
  prompt: string;
}

export interface MockResponse {
  text?: string;
  status?: number;
  headers?: Record<string, string>;
  /** Sent instead of a reply in the provider's format: a string as it is, anything else as JSON. */
  body?: unknown;
  finish?: "length";
  /** Null reports none. By default a token is four characters. */
  usage?: { input: number; output: number } | null;
  hang?: true;
}

type Answer = string | MockResponse | undefined;
type Respond = (request: MockRequest, index: number) => Answer | Promise<Answer>;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(textsIn);
  const fields = ["system", "systemInstruction", "messages", "input", "contents", "content", "parts", "text"];
  return value ? fields.flatMap((field) => textsIn(value[field])) : [];
}

function replyTo({ path, body }: MockRequest, text: string, isCut: boolean, usage: MockResponse["usage"]) {
  const { input = 0, output = 0 } = usage ?? {};
  if (path.endsWith("/responses")) {
    const content = [{ type: "output_text", text, annotations: [] }];
    return {
      id: "resp_1",
      created_at: 1,
      model: body.model,
      output: [{ type: "message", id: "msg_1", role: "assistant", content }],
      incomplete_details: isCut ? { reason: "max_output_tokens" } : null,
      ...(usage && { usage: { input_tokens: input, output_tokens: output } }),
    };
  }
  if (path.endsWith("/messages")) {
    return {
      type: "message",
      id: "msg_1",
      role: "assistant",
      model: body.model,
      content: [{ type: "text", text }],
      stop_reason: isCut ? "max_tokens" : "end_turn",
      usage: { input_tokens: input, output_tokens: output },
    };
  }
  if (path.endsWith(":generateContent")) {
    return {
      candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: isCut ? "MAX_TOKENS" : "STOP" }],
      ...(usage && { usageMetadata: { promptTokenCount: input, candidatesTokenCount: output } }),
    };
  }
  return {
    id: "chatcmpl-1",
    model: body.model,
    choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: isCut ? "length" : "stop" }],
    ...(usage && { usage: { prompt_tokens: input, completion_tokens: output } }),
  };
}

function defaultLookUp({ path }: MockRequest): MockResponse {
  if (path === "/v1/models") return { body: { data: [{ id: MOCK_MODEL }] } };
  return path === `/v1/models/${MOCK_MODEL}` ? { body: { id: MOCK_MODEL } } : { status: 404 };
}

/**
 * A model's server on loopback, which answers in the format that the path asks for. Questions go to `respond` and
 * into `requests`. The free GET requests of `doctor` and `setup` go to `lookUp` and into `lookUps`.
 */
export async function mockProvider(respond?: Respond, lookUp?: Respond) {
  const requests: MockRequest[] = [];
  const lookUps: MockRequest[] = [];

  async function answer(request: MockRequest, isQuestion: boolean): Promise<MockResponse> {
    const index = (isQuestion ? requests : lookUps).push(request) - 1;
    const given = await (isQuestion ? respond : lookUp)?.(request, index);
    const response =
      typeof given === "string" ? { text: given } : (given ?? (isQuestion ? {} : defaultLookUp(request)));
    if (response.body !== undefined || response.hang) return response;
    const { text = "OK", status = 200 } = response;
    if (status !== 200) return { ...response, body: { error: { message: response.text ?? "Mock failure" } } };
    const { usage = { input: Math.ceil(request.prompt.length / 4), output: Math.ceil(text.length / 4) } } = response;
    return { ...response, body: replyTo(request, text, response.finish === "length", usage) };
  }

  const server = createServer(async (incoming, outgoing) => {
    // A test may kill the client in the middle of its request.
    const sent = await readText(incoming).catch(() => undefined);
    if (sent === undefined) return;
    const json = sent ? JSON.parse(sent) : undefined;
    const request = { path: incoming.url, headers: incoming.headers, body: json, prompt: textsIn(json).join("\n") };
    const { status = 200, headers, body, hang } = await answer(request, incoming.method === "POST");
    if (hang) return;
    outgoing.writeHead(status, { "content-type": "application/json", ...headers });
    outgoing.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);

  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const env = { SYNAP_LLM_BASE_URL: url, SYNAP_LLM_MODEL: MOCK_MODEL, SYNAP_LLM_API_KEY: MOCK_KEY };
  return { url, env, requests, lookUps, close };
}
