import { useEffect, useState } from "../vendor/hooks.js";

/**
 * GET, or with a body POST. It rejects with a Refusal.
 * @param {string} path
 * @param {unknown} [body]
 */
export async function api(path, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const offline = { code: "offline", message: "" };
  const response = await fetch(`/api/${path}`, body === undefined ? {} : post).catch(() =>
    Promise.reject(offline),
  );
  const data = await response.json().catch(() => Promise.reject(offline));
  if (!response.ok) throw data.error ?? offline;
  return data;
}

/**
 * The answer to a request, once it has come. It is asked again while the server is away.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {{ data?: T, error?: Refusal }}
 */
export function useApi(path, body) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      api(path, body).then(
        (data) => wanted && setResult({ data }),
        (/** @type {Refusal} */ error) => {
          if (!wanted) return;
          setResult({ error });
          if (["offline", "too_fast", "storage"].includes(error.code))
            setTimeout(() => wanted && ask(), 2000);
        },
      );
    ask();
    return () => {
      wanted = false;
    };
  }, [path, JSON.stringify(body)]);
  return result;
}
