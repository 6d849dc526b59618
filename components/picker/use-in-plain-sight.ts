import { useEffect, useState } from 'preact/hooks';

/**
 * False while the page around the frame covers or fades it, as it would to steer a press onto Insert. Firefox cannot
 * tell, and there it stays true.
 */
export function useInPlainSight(): boolean {
  const [seen, setSeen] = useState(!('isVisible' in IntersectionObserverEntry.prototype));
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setSeen((entries.at(-1) as { isVisible?: boolean }).isVisible ?? true),
      { trackVisibility: true, delay: 100 } as IntersectionObserverInit,
    );
    observer.observe(document.body);
    return () => observer.disconnect();
  }, []);
  return seen;
}
