import { useEffect, useState } from "../../../vendor/hooks.js";
import { api } from "../../network/requests.js";

const REFRESH_MS = 20_000;
const RETRY_MS = 3000;

/**
 * The summaries of some tables, asked for again now and then, and whenever the user comes back to the page.
 * `tables` is the latest answer. It is `current` unless a request has failed, or the user has been away, since it came.
 * @param {string[]} codes
 * @param {string} news changes when some table is known to have changed, which asks again at once
 * @returns {{ tables: Api.Summary[], current: boolean, error?: Refusal }}
 */
export function useSummaries(codes, news) {
  const request = codes.join();
  const [state, setState] = useState(
    /** @type {{ tables: Api.Summary[], answers?: string, error?: Refusal }} */ ({ tables: [] }),
  );
  useEffect(() => {
    if (!request) return;
    let [latest, timer] = [new AbortController(), 0];
    const stop = () => {
      latest.abort();
      clearTimeout(timer);
    };
    const ask = async () => {
      stop();
      if (document.hidden) return;
      latest = new AbortController();
      const { signal } = latest;
      try {
        const tables = await api("/api/summaries", { body: { tables: codes }, signal });
        if (signal.aborted) return;
        setState({ tables, answers: request });
        timer = setTimeout(ask, REFRESH_MS);
      } catch (error) {
        if (signal.aborted) return;
        setState(({ tables }) => ({ tables, error: /** @type {Refusal} */ (error) }));
        timer = setTimeout(ask, RETRY_MS);
      }
    };
    const askAfresh = () => {
      setState(({ tables }) => ({ tables }));
      ask();
    };
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", askAfresh, { signal });
    addEventListener("pageshow", (event) => event.persisted && askAfresh(), { signal });
    for (const type of ["focus", "online", "offline"]) addEventListener(type, ask, { signal });
    ask();
    return () => {
      listening.abort();
      stop();
    };
  }, [request, news]);
  if (!request) return { tables: [], current: true };
  return { tables: state.tables, current: state.answers === request, error: state.error };
}
