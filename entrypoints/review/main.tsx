import { renderPage } from '../../components/render-page';
import { ReviewPage } from '../../components/review/review-page';
import '../../components/review/review.css';
import { t } from '../../lib/i18n';

// The browser's history keeps a page's title, so it never names the chat.
renderPage(t('Review the note'), <ReviewPage />);
