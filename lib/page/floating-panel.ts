import { autoUpdate, computePosition, flip, offset, shift, size } from '@floating-ui/dom';

const EDGE = { padding: 8 };

/** Keeps a panel by its button until `close` is called for: by Escape, or by a press outside our element. */
export function floatPanel(panel: HTMLElement, button: HTMLElement, close: () => void, signal: AbortSignal): void {
  const fit = size({
    ...EDGE,
    apply: ({ availableHeight }) => {
      panel.style.maxHeight = `${availableHeight}px`;
    },
  });
  const middleware = [offset(8), flip(EDGE), shift(EDGE), fit];
  const stop = autoUpdate(button, panel, async () => {
    const { x, y } = await computePosition(button, panel, { strategy: 'fixed', placement: 'top', middleware });
    Object.assign(panel.style, { left: `${x}px`, top: `${y}px` });
  });
  signal.addEventListener('abort', stop);
  const listen = { capture: true, signal };
  const isInside = (event: Event): boolean => event.composedPath().some((node) => node === panel || node === button);
  addEventListener('pointerdown', (event) => isInside(event) || close(), listen);
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape') return;
      // On some sites Escape would also stop the reply.
      event.stopPropagation();
      close();
      button.focus();
    },
    listen,
  );
}
