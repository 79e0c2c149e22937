// The microphone, and the browser's own voice.

export const canReadAloud = "speechSynthesis" in window;
// Browsers offer the microphone only to HTTPS pages and to localhost.
export const canRecord = Boolean(navigator.mediaDevices?.getUserMedia && window.MediaRecorder);

let pressed = null;

/** Pressing the same button again stops it. */
export function readAloud(text, control) {
  const wasReading = pressed === control;
  stopReading();
  if (wasReading) return;
  const utterance = new SpeechSynthesisUtterance(text.replace(/https?:\/\/[!-~]+/g, "链接"));
  utterance.lang = "zh-CN";
  utterance.onend = utterance.onerror = () => pressed === control && stopReading();
  (pressed = control).setAttribute("aria-pressed", "true");
  speechSynthesis.speak(utterance);
}

export function stopReading() {
  if (!pressed) return;
  pressed.removeAttribute("aria-pressed");
  pressed = null;
  speechSynthesis.cancel();
}

/** Starts to record. `audio` is fulfilled after `stop`, or when the time is up. */
export async function record(seconds) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 32000 });
  const stop = () => recorder.state === "inactive" || recorder.stop();
  // A second early, since the recorder runs on a little.
  const timer = setTimeout(stop, (seconds - 1) * 1000);
  const audio = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => {
      clearTimeout(timer);
      for (const track of stream.getTracks()) track.stop();
      resolve(data);
    };
  });
  recorder.start();
  return { audio, stop };
}
