import { useEffect, useRef, useState } from "../../vendor/hooks.js";
import { sentences } from "../board/sentences.js";
import { el } from "../dom.js";

/** Tells screen readers of every event since the last update, and then what to do. @param {Scene} scene @param {string} prompt */
export function useAnnouncement(scene, prompt) {
  const announced = useRef(scene.events.length);
  const [text, setText] = useState("");
  useEffect(() => {
    setText([...sentences(scene, scene.events.slice(announced.current)), prompt].join(" "));
    announced.current = scene.events.length;
  }, [scene.events.length, prompt]);
  return el("p.unseen", { id: "announcement", "aria-live": "polite", "aria-atomic": true }, text);
}
