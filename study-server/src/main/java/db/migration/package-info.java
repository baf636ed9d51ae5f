/** The migrations that SQL cannot express. Flyway finds them here, beside the others. */
@NullMarked
package db.migration;

import org.jspecify.annotations.NullMarked;
