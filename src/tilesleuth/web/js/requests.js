import { useEffect, useState } from "../vendor/hooks.js";

/**
 * Sends a GET request to the API, or a POST if there is a body. The promise rejects with a Refusal.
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
  const isText = response.ok && response.headers.get("Content-Type")?.startsWith("text/");
  const data = await (isText ? response.text() : response.json()).catch(() => Promise.reject(offline));
  if (!response.ok) throw data.error ?? offline;
  return data;
}

/**
 * The answer to a request, once it has come. The request is repeated while the server is unreachable or busy.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {{ data?: T, error?: Refusal, loading: boolean }} while `loading`, it holds the previous request's answer
 */
export function useApi(path, body) {
  const [result, setResult] = useState(
    /** @type {{ request: string, data?: T, error?: Refusal }} */ ({ request: "" }),
  );
  const request = JSON.stringify([path, body]);
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      api(path, body).then(
        (data) => wanted && setResult({ request, data }),
        (/** @type {Refusal} */ error) => {
          if (!wanted) return;
          setResult({ request, error });
          if (["offline", "too_fast", "storage", "busy"].includes(error.code))
            setTimeout(() => wanted && ask(), 2000);
        },
      );
    ask();
    return () => {
      wanted = false;
    };
  }, [request]);
  return { ...result, loading: result.request !== request };
}
