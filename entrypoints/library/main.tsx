import { renderPage } from '../../components/render-page';
import '../../components/library/reading.css';
import '../../components/library/library.css';
import { Library } from '../../components/library/library';
import { t } from '../../lib/i18n';

renderPage(t('Respool library'), <Library />);
