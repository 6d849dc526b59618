import { renderPage } from '../../components/render-page';
import '../../components/library/reading.css';
import '../../components/picker/picker.css';
import { picker } from '../../components/picker/client';
import { Picker } from '../../components/picker/picker';
import { t } from '../../lib/i18n';
import { persistently } from '../../lib/messaging/client';
import { errorText } from '../../lib/messaging/service';

const title = t('Bring in a past chat');
// The site's theme, which need not be the system's.
document.documentElement.style.colorScheme =
  new URLSearchParams(location.search).get('scheme') === 'dark' ? 'dark' : 'light';

persistently(() => picker.start()).then(
  (start) => renderPage(title, <Picker start={start} />),
  (error) => renderPage(title, <main class="empty">{errorText(error)}</main>),
);
