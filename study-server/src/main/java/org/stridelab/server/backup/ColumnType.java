package org.stridelab.server.backup;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** What a column holds, whichever database has it, and how that is written in JSON. */
enum ColumnType {
    TEXT,
    INTEGER,
    REAL,
    FLAG,
    UUID,
    INSTANT,
    BYTES;

    static ColumnType of(int jdbcType, String typeName) {
        if (typeName.equalsIgnoreCase("uuid")) {
            return UUID;
        }
        return switch (jdbcType) {
            case Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> REAL;
            case Types.BIT, Types.BOOLEAN -> FLAG;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> INSTANT;
            case Types.BINARY, Types.VARBINARY -> BYTES;
            default -> TEXT;
        };
    }

    void write(ResultSet row, int column, JsonGenerator json) throws SQLException {
        Object value = this == INSTANT ? row.getObject(column, OffsetDateTime.class) : row.getObject(column);
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (this) {
            case TEXT, UUID -> json.writeString(value.toString());
            case INTEGER -> json.writeNumber(((Number) value).longValue());
            case REAL -> json.writeNumber(((Number) value).doubleValue());
            case FLAG -> json.writeBoolean((Boolean) value);
            case INSTANT ->
                json.writeString(((OffsetDateTime) value).toInstant().toString());
            case BYTES -> json.writeBinary((byte[]) value);
        }
    }

    /** The parser's current value, as JDBC takes it. */
    @Nullable
    Object read(JsonParser json) {
        if (json.currentToken() == JsonToken.VALUE_NULL) {
            return null;
        }
        return switch (this) {
            case TEXT -> json.getString();
            case INTEGER -> json.getLongValue();
            case REAL -> Double.valueOf(json.getString());
            case FLAG -> json.getBooleanValue();
            case UUID -> java.util.UUID.fromString(json.getString());
            case INSTANT -> Instant.parse(json.getString()).atOffset(ZoneOffset.UTC);
            case BYTES -> json.getBinaryValue();
        };
    }
}
