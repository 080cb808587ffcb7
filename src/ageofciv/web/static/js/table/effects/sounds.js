// Plays a few quiet sounds, which the browser itself makes.

import { memory } from "../../dom.js";
import { onAction } from "../core/input.js";
import { change } from "../core/store.js";

/** @type {Record<string, {notes: number[], gap: number, ring: number, wave: OscillatorType}>} */
const SOUNDS = {
  place: { notes: [170], gap: 0, ring: 0.12, wave: "triangle" },
  coin: { notes: [1568, 2093], gap: 0.06, ring: 0.18, wave: "sine" },
  point: { notes: [784, 1175], gap: 0.08, ring: 0.3, wave: "sine" },
  turn: { notes: [659, 988], gap: 0.13, ring: 0.5, wave: "triangle" },
  hurry: { notes: [880, 880, 880], gap: 0.16, ring: 0.12, wave: "triangle" },
  war: { notes: [98, 98, 73], gap: 0.2, ring: 0.35, wave: "triangle" },
  plague: { notes: [233, 220, 165], gap: 0.3, ring: 0.7, wave: "sine" },
  decline: { notes: [392, 330, 523], gap: 0.25, ring: 0.6, wave: "sine" },
  wonder: { notes: [392, 523, 659, 784], gap: 0.12, ring: 0.7, wave: "triangle" },
  end: { notes: [523, 659, 784, 1047], gap: 0.15, ring: 0.9, wave: "triangle" },
};
const LOUDNESS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

export const wantsSound = () => memory.get("sound") !== "false";

/** @param {string} name */
export function sound(name) {
  const each = SOUNDS[name];
  if (!each || audio?.state !== "running" || !wantsSound()) return;
  for (const [n, frequency] of each.notes.entries()) {
    const at = audio.currentTime + n * each.gap;
    const tone = new OscillatorNode(audio, { frequency, type: each.wave });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(LOUDNESS, at).exponentialRampToValueAtTime(0.001, at + each.ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + each.ring);
  }
}

// A page may make sound only if a press has started its audio.
document.addEventListener("click", () => {
  if (!wantsSound() || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => null);
});

onAction({
  mute: () => {
    memory.set("sound", !wantsSound());
    sound("coin");
    change();
  },
});
