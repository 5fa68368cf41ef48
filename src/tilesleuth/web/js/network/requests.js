import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { watchedFetch } from "./reachability.js";
import { delayReload } from "./upgrades.js";

/** Refusals after which the same request may well work a little later. */
export const PASSING_REFUSALS = ["offline", "too_fast", "storage", "busy"];

/** After this long, a request counts as unanswered. */
const PATIENCE_MS = 15_000;
/** The routes that may rightly take longer, since they wait for the server's slow work. */
const SLOW = /^\/api\/(study|puzzles)\b|\/(coach|replay|records)$/;
/** The routes that take a body but change nothing. */
const READ_ONLY = /^\/api\/(study|rules|summaries)\b/;

/**
 * Sends a GET request to a route of the API, a POST if there is a body, or the `method`. The promise rejects with a Refusal.
 * @template {Route} R
 * @param {R} route as the OpenAPI description writes it, such as "/api/tables/{code}"
 * @param {RequestParts<R>} [parts]
 * @returns {Promise<AnswerOf<R>>}
 */
export async function api(route, { path, query, body, token, signal, method } = {}) {
  const values = new Map(Object.entries(path ?? {}));
  const address = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(values.get(name))));
  const search = query ? `?${new URLSearchParams(Object.entries(query))}` : "";
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body) headers.set("Content-Type", "application/json");
  const patience = new AbortController();
  if (signal?.aborted) patience.abort();
  signal?.addEventListener("abort", () => patience.abort());
  if (!SLOW.test(route)) setTimeout(() => patience.abort(), PATIENCE_MS);
  const request = {
    method: method ?? (body ? "POST" : "GET"),
    headers,
    body: JSON.stringify(body),
    signal: patience.signal,
  };
  const offline = { code: "offline", message: "" };
  const answer = watchedFetch(address + search, request);
  if ((body || method) && !READ_ONLY.test(route)) delayReload(answer);
  const response = await answer.catch(() => Promise.reject(offline));
  const isText = response.ok && response.headers.get("Content-Type")?.startsWith("text/");
  const data = await (isText ? response.text() : response.json()).catch(() => Promise.reject(offline));
  if (!response.ok) throw data.error ?? offline;
  return data;
}

/**
 * The answer to a request, once it has come. The request is repeated while the server is unreachable or busy.
 * `data` and `error` are always about the present request. `latest` is the last answer to any, which a page may show
 * only for what the requests have in common. `retry` asks again at once.
 * @template {Route} R
 * @param {R | null} route null to ask nothing
 * @param {RequestParts<R>} [parts]
 * @returns {{ data?: AnswerOf<R>, error?: Refusal, loading: boolean, latest?: AnswerOf<R>, retry: () => void }}
 */
export function useApi(route, parts) {
  const [result, setResult] = useState(
    /** @type {{ request: string, data?: AnswerOf<R>, error?: Refusal }} */ ({ request: "" }),
  );
  const [retries, setRetries] = useState(0);
  const request = JSON.stringify([route, parts, retries]);
  useEffect(() => {
    if (!route) return setResult({ request });
    let wanted = true;
    const leaving = new AbortController();
    const ask = () =>
      api(route, { ...parts, signal: leaving.signal }).then(
        (data) => wanted && setResult({ request, data }),
        (/** @type {Refusal} */ error) => {
          if (!wanted) return;
          setResult({ request, error });
          if (PASSING_REFUSALS.includes(error.code)) setTimeout(() => wanted && ask(), 2000);
        },
      );
    ask();
    return () => {
      wanted = false;
      if (SLOW.test(route)) leaving.abort(); // The server then drops the work.
    };
  }, [request]);
  const loading = result.request !== request;
  const latest = useRef(result.data);
  latest.current = route ? (result.data ?? latest.current) : undefined;
  return {
    ...(loading ? {} : result),
    loading,
    latest: latest.current,
    retry: () => setRetries(retries + 1),
  };
}
