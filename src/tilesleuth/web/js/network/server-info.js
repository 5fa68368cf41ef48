import { useEffect } from "../../vendor/hooks.js";
import { recall, remember } from "../storage.js";
import { useApi } from "./requests.js";

/** What this server offers. The last answer is kept, so that a page need not move when the next one comes. */
export function useServerInfo() {
  const { data } = useApi("/api/server");
  useEffect(() => data && remember("server", data), [data]);
  return data ?? recall("server", /** @type {Api.ServerInfo | undefined} */ (undefined));
}
